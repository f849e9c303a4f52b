import { afterEach, expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { hubUrl } from "../../src/config/settings.ts";
import { put, read, readJson } from "../install/machine.ts";
import { cleanUp, connect, converse, newUser, openPlace } from "../install/user.ts";
import { repository, runProcess, tempFolder, textOf } from "../support/hub.ts";

const MINUTES = 60_000;
const onWindows = process.platform === "win32";

afterEach(cleanUp);

/** Runs a build tool with the real environment, where npm finds its registry and its cache. */
async function tool(name, args, cwd) {
  const { code, stdout, stderr } = await runProcess([Bun.which(name) ?? name, ...args], { cwd });
  expect(code, stdout + stderr).toBe(0);
}

async function installWithNpm(user, source, ...flags) {
  const prefix = join(user.root, "npm prefix");
  await tool(
    "npm",
    ["install", "--global", "--prefix", prefix, "--no-audit", "--no-fund", ...flags, source],
    user.root,
  );
  user.program = [onWindows ? join(prefix, "rbx-studio-mcp.cmd") : join(prefix, "bin", "rbx-studio-mcp")];
}

/** Install, then a prompt from the installed entry to a place, a build, a page, and a self-test cut short by Ctrl+C. */
async function doesTheMainJob(user) {
  put(join(user.project, "bunfig.toml"), 'preload = ["./missing.ts"]');
  put(join(user.project, ".env"), "RBX_PLACE_ID=404");
  const cursor = put(user.at(".cursor/mcp.json"));
  expect(await user.install("--yes")).toMatchObject({ code: 0 });
  const entry = readJson(cursor).mcpServers.Roblox_Studio;
  expect(entry.command).toStartWith(user.computer.userHome);

  await openPlace(user, "--plugin", join(user.plugins, "RbxStudioMcp.rbxm"));
  for (const command of [entry.command, user.program[0]]) {
    const client = await connect({ ...entry, command }, user);
    const call = async (name, input) => textOf(await client.callTool({ name, arguments: input }));
    expect(await call("run_code", { code: "return 6 * 7" })).toContain("42");
    await call("generate_build", {
      id: "misc/post",
      palette: { a: ["Brown", "Wood"] },
      code: 'part(0,0,0, 1,4,1, "a")',
    });
    expect(await call("import_build", { buildData: "misc/post" })).toContain("game.Workspace.post");
    const ray = "return workspace:Raycast(Vector3.new(50, 50, 50), Vector3.new(0, -100, 0)).Instance.Name";
    expect(await call("run_code", { code: ray })).toContain("Baseplate");
  }
  expect(await (await fetch(`${hubUrl(user.settings)}/docs/swagger.js`)).text()).toContain("SwaggerUIBundle");
  expect(await user.cli(["doctor"])).toMatchObject({ code: 0 });
  expect((await user.cli(["call", "no_such_tool"])).code).toBe(1);
  if (onWindows) return;
  await converse(user, ["doctor", "--self-test", "--yes"], [["find_instances", "\x03"]]);
  const { stdout } = await user.cli(["call", "run_code", '{"code": "return workspace:GetChildren()"}']);
  expect([stdout.includes("Baseplate"), stdout.includes("SelfTest")]).toEqual([true, false]);
}

let packing = null;

async function pack() {
  const folder = tempFolder();
  await tool("npm", ["pack", "--pack-destination", folder], repository);
  return join(folder, readdirSync(folder)[0]);
}

test.each([[[]], [["--ignore-scripts"]]])(
  "installed from npm's tarball with %j, it does the main job",
  async (flags) => {
    const user = newUser();
    packing ??= pack();
    const tarball = await packing;
    expect(statSync(tarball).size).toBeLessThan(10e6);
    await installWithNpm(user, tarball, ...flags);
    await doesTheMainJob(user);
  },
  10 * MINUTES,
);

test.skipIf(!existsSync(join(repository, ".git")))(
  "installed from a git URL, the last commit does the main job",
  async () => {
    const user = newUser();
    await installWithNpm(user, `git+${pathToFileURL(repository)}`);
    await doesTheMainJob(user);
  },
  20 * MINUTES,
);

test(
  "the release's zip for this system matches its checksum and does the main job",
  async () => {
    const user = newUser();
    const name = `${{ win32: "windows", darwin: "macos" }[process.platform] ?? "linux"}-${process.arch}`;
    const zip = `rbx-studio-mcp-${name}.zip`;
    await tool(process.execPath, ["scripts/release.ts", name, "--out", user.root], repository);
    expect(read(join(user.root, "SHA256SUMS"))).toBe(
      `${Bun.SHA256.hash(readFileSync(join(user.root, zip)), "hex")}  ${zip}\n`,
    );
    await tool("unzip", [zip], user.root);
    expect(read(join(user.root, "NOTICES.md"))).toContain("elysia");
    user.program = [join(user.root, onWindows ? "rbx-studio-mcp.exe" : "rbx-studio-mcp")];
    await doesTheMainJob(user);
  },
  10 * MINUTES,
);
