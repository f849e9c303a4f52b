// Installs the real Claude Code, Codex and Gemini CLI, and checks the executable against them where nothing but
// loopback can be reached. Linux only.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { BINARY, build } from "./build.ts";

const VERSIONS = {
  "@anthropic-ai/claude-code": "2.1.358",
  "@openai/codex": "0.177.4",
  "@google/gemini-cli": "0.72.0",
};

function run(command: string[], options: { cwd?: string; env?: Record<string, string | undefined> }): void {
  const { exitCode } = Bun.spawnSync(command, { ...options, stdio: ["ignore", "inherit", "inherit"] });
  if (exitCode !== 0) process.exit(exitCode ?? 1);
}

if (process.platform !== "linux" || !Bun.which("unshare") || !Bun.which("ip")) {
  console.error("This needs Linux, with unshare and ip, to keep the clients off the network.");
  process.exit(1);
}
const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "rbx-studio-mcp");
const folder = process.argv[2] ?? join(cache, `clients-${Object.values(VERSIONS).join("-")}`);
if (!existsSync(join(folder, "node_modules", ".package-lock.json"))) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, dependencies: VERSIONS }));
  run(["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts"], { cwd: folder });
}
await build();
const check = [process.execPath, join(import.meta.dir, "clients", "check.ts"), join(folder, "node_modules")];
run(["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...check], {
  env: { ...process.env, RBX_TEST_BINARY: BINARY },
});
