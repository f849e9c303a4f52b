// Runs inside the loopback-only namespace that scripts/clients.ts makes.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { listTools, parseToolsets } from "../../src/mcp/tools.ts";
import { openHeadless } from "../../test/support/headless.ts";
import { program, startHub } from "../../test/support/hub.ts";
import { writeFiles, writeRojoProject } from "../../test/support/rojo.ts";

const KEY = "the-stored-key";
const CLIENT_MILLISECONDS = 90_000;

interface RealClient {
  command: string[];
  /** Written to its standard input, one a line. */
  requests?: object[];
}

const modules = process.argv[2];
const CLIENTS: Record<string, RealClient> = {
  "Claude Code": {
    command: [join(modules, "@anthropic-ai", `claude-code-linux-${process.arch}`, "claude"), "mcp", "list"],
  },
  Codex: {
    command: [join(modules, ".bin", "codex"), "app-server"],
    requests: [
      { id: 1, method: "initialize", params: { clientInfo: { name: "check", version: "1" } } },
      { method: "initialized" },
      { id: 2, method: "thread/start", params: {} },
    ],
  },
  // `gemini mcp list` connects without listing tools. A session lists them, and needs a way to sign in but no login.
  "Gemini CLI": { command: [join(modules, ".bin", "gemini"), "--prompt", "hello"] },
};

const keysSeen: (string | null)[] = [];
const cloud = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch({ headers }) {
    keysSeen.push(headers.get("x-api-key"));
    return Response.json({ assetId: "1" });
  },
});
const hub = await startHub({ env: { ROBLOX_API_BASE_URL: cloud.url.origin } });
const user = hub.env.HOME;
const project = writeRojoProject(hub.project);
const log = join(user, "witness.jsonl");

async function install(): Promise<void> {
  const trust = {
    ".claude.json": { projects: { [project]: { hasTrustDialogAccepted: true } } },
    ".codex/config.toml": "",
    ".gemini/settings.json": { security: { auth: { selectedType: "gemini-api-key" } } },
    ".gemini/trustedFolders.json": { [project]: "TRUST_FOLDER" },
  };
  writeFiles(trust, user);
  mkdirSync(join(project, ".git"));
  const installed = await hub.cli(["install", "--yes", "--plugins-dir", join(user, "plugins")]);
  const stored = await hub.cli(["credentials", "set"], { stdin: KEY });
  if (installed.code !== 0 || stored.code !== 0) throw new Error(installed.stderr + stored.stderr);
  const words = [process.execPath, join(import.meta.dir, "witness.ts"), log, ...program];
  const quoted = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
  writeFileSync(join(user, ".local/share/rbx-studio-mcp/rbx-studio-mcp"), `#!/bin/sh\nexec ${quoted} "$@"\n`);
}

function facts(): Record<string, unknown> {
  const lines = existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : [];
  return Object.assign({}, ...lines.map((line) => JSON.parse(line)));
}

async function passes(name: string, { command, requests = [] }: RealClient): Promise<boolean> {
  rmSync(log, { force: true });
  keysSeen.length = 0;
  // The port, the config folder and the credentials must all come by way of the entry.
  const env = {
    HOME: user,
    PATH: process.env.PATH,
    GEMINI_API_KEY: "none",
    GOOGLE_GEMINI_BASE_URL: `${cloud.url}model`,
  };
  const child = Bun.spawn(command, { cwd: project, env, stdio: ["pipe", "pipe", "pipe"], detached: true });
  const said = Promise.all([child.stdout.text(), child.stderr.text()]);
  for (const request of requests) child.stdin.write(`${JSON.stringify(request)}\n`);
  await (requests.length > 0 ? child.stdin.flush() : child.stdin.end());
  const end = Date.now() + CLIENT_MILLISECONDS;
  while (child.exitCode === null && !facts().listed && Date.now() < end) await Bun.sleep(100);
  if (child.exitCode === null) process.kill(-child.pid, "SIGKILL");

  const { listed, get_studio_mode: mode } = facts();
  const checks = {
    [`lists ${listed ?? "no"} tools`]: listed === listTools({ toolsets: parseToolsets("default") }).length,
    "has the project": String(mode).includes(`"project":${JSON.stringify(project)}`),
    "has the credentials": keysSeen.includes(KEY),
  };
  for (const [what, holds] of Object.entries(checks)) console.log(`${holds ? "ok  " : "FAIL"}  ${name} ${what}`);
  if (Object.values(checks).every(Boolean)) return true;
  console.log(facts(), (await said).join("\n").slice(-2000));
  return false;
}

const window = await openHeadless(hub);
try {
  await install();
  for (const [name, client] of Object.entries(CLIENTS)) if (!(await passes(name, client))) process.exitCode = 1;
} finally {
  await window.stop();
  await hub.close();
  await cloud.stop(true);
}
