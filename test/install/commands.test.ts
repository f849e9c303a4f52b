import { afterEach, describe, expect, test } from "bun:test";
import { copyFileSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { probeHub } from "../../src/client/lifecycle.ts";
import { identityProof } from "../../src/config/proofs.ts";
import { restToken } from "../../src/config/secrets.ts";
import { readSettings } from "../../src/config/settings.ts";
import { PRODUCT, VERSION } from "../../src/contract/version.ts";
import { program, runProcess, textOf } from "../support/hub.ts";
import { put, read, readJson, snapshot } from "./machine.ts";
import { cleanUp, cleanUps, connect, converse, newUser, openPlace } from "./user.ts";

afterEach(cleanUp);

describe("install", () => {
  test("the entry and the plugin that it writes carry a prompt to a place", async () => {
    const user = newUser();
    const cursor = put(user.at(".cursor/mcp.json"));
    expect(await user.install("--yes")).toMatchObject({ code: 0, stderr: "" });
    await openPlace(user, "--plugin", join(user.plugins, "RbxStudioMcp.rbxm"));
    const client = await connect(readJson(cursor).mcpServers.Roblox_Studio, user);
    expect(textOf(await client.callTool({ name: "run_code", arguments: { code: "return 6 * 7" } }))).toContain("42");
    const doctor = await user.cli(["doctor"]);
    expect(doctor.stdout).toMatch(/ok +Hub[\s\S]*ok +Window[\s\S]*ok +Plugin[\s\S]*ok +Cursor[\s\S]*No check failed/);
    expect(doctor.code).toBe(0);

    await client.close();
    expect((await user.cli(["uninstall", "--yes"])).code).toBe(0);
    expect([read(cursor).trim(), readdirSync(user.plugins)]).toEqual(["{}", []]);
    expect((await probeHub(user.settings)).state).toBe("absent");
  });

  test("a broken config is left alone, a blank one counts as new, and the rest survive with a backup", async () => {
    const user = newUser();
    const broken = '{"mcpServers": {"a": {"command": "a"}, "b": {"command": "b"},}}';
    const toml = '# mine\n[mcp_servers.a]\ncommand = "a"\n';
    const cursor = put(user.at(".cursor/mcp.json"), broken);
    const gemini = put(user.at(".gemini/settings.json"), "");
    const codex = put(user.at(".codex/config.toml"), toml);
    const { code, stdout, stderr } = await user.install("--yes");
    expect(code).toBe(1);
    expect(read(cursor)).toBe(broken);
    expect(stderr).toContain(`${cursor} was left as it is: a comma before the closing bracket on line 1.`);
    expect(JSON.parse(stderr.slice(stderr.indexOf("\n{")))).toMatchObject(readJson(gemini));
    expect(read(codex)).toStartWith(`${toml}\n[mcp_servers.Roblox_Studio]\n`);
    expect(read(/Backup: (.*config\.toml)/.exec(stdout)[1])).toBe(toml);
  });

  test("nothing is written by a dry run, without consent, or for a mistyped client", async () => {
    const user = newUser();
    put(user.at(".cursor/mcp.json"), "{}");
    put(join(user.plugins, "MCPStudioPlugin.rbxm"), "old");
    const files = () => Object.entries(snapshot(user.root)).filter(([name]) => !/cache/i.test(name));
    const before = files();
    const dry = await user.install("--dry-run");
    expect(dry.code).toBe(0);
    expect(dry.stdout).toMatch(/Old plugin: set aside[\s\S]*Cursor: add Roblox_Studio/);
    expect(await user.install()).toMatchObject({ code: 1, stderr: expect.stringContaining("Add --yes") });
    expect((await user.install("--yes", "--client", "curser")).stderr).toContain("Nearest: cursor");
    expect(files()).toEqual(before);
  });

  test("--client sets up only those named, present or not, and uninstall takes it too", async () => {
    const user = newUser();
    const cursor = put(user.at(".cursor/mcp.json"), "{}");
    await user.install("--yes", "--client", "codex,gemini");
    const made = [".codex/config.toml", ".gemini/settings.json"].map(user.at);
    expect([read(cursor), ...made.map((path) => existsSync(path))]).toEqual(["{}", true, true]);
    await user.cli(["uninstall", "--yes", "--client", "codex"]);
    expect([...made, join(user.plugins, "RbxStudioMcp.rbxm")].map((path) => existsSync(path))).toEqual([
      false,
      true,
      true,
    ]);
  });

  test("what will keep it from working is marked, and the last lines do not hide it", async () => {
    const user = newUser();
    expect((await user.install("--yes")).stdout).toMatch(/! MCP clients: none found[\s\S]*Installed, but see/);
    const cursor = put(user.at(".cursor/mcp.json"));
    expect((await user.install("--yes")).stdout).toContain("\nInstalled.\n");
    put(cursor, read(cursor).replace('"args"', '"disabled": true, "args"'));
    const other = Bun.serve({ hostname: "127.0.0.1", port: user.settings.port, fetch: () => new Response("hello") });
    cleanUps.push(() => other.stop(true));
    const { code, stdout } = await user.install("--yes");
    expect(stdout).toMatch(/! Cursor: Roblox_Studio is turned off.*\n +! Port \d+: another[\s\S]*Installed, but see/);
    expect(code).toBe(0);
  });

  test.skipIf(process.platform === "win32")("the command that it ends with can be pasted into a shell", async () => {
    const user = newUser();
    const line = (await user.install("--yes")).stdout.trim().split("\n").at(-1);
    const { stdout } = await runProcess(["sh", "-c", line], { cwd: user.project, env: user.environment });
    expect(stdout).toMatch(/ok +Plugin/);
  });

  test("a command without the port's variable stays on the installed port", async () => {
    const user = newUser();
    await user.install("--yes");
    const again = await user.cli(["install-plugin"], { RBX_STUDIO_MCP_PORT: "" });
    expect(again.stdout).toContain("is up to date");
    expect(readSettings({ RBX_STUDIO_MCP_HOME: user.settings.home })).toEqual(user.settings);
  });

  test.skipIf(!process.env.RBX_TEST_BINARY)(
    "an older hub that is running is replaced by the installed program",
    async () => {
      const user = newUser();
      const older = Bun.serve({
        hostname: "127.0.0.1",
        port: user.settings.port,
        fetch(request) {
          const { home, port } = user.settings;
          const headers = { "x-rbx-proof": identityProof(restToken(home), port, request.headers.get("x-rbx-nonce")) };
          if (request.method === "GET") {
            return Response.json({ name: PRODUCT, version: "0.0.1", bootId: "old" }, { headers });
          }
          setTimeout(() => older.stop(true), 50);
          return Response.json({ stopping: true });
        },
      });
      cleanUps.push(() => older.stop(true));
      expect(await user.install("--yes")).toMatchObject({ code: 0, stdout: expect.stringContaining("running 0.0.1") });
      expect((await probeHub(user.settings)).identity.version).toBe(VERSION);

      const download = put(
        join(user.root, "next", "rbx-studio-mcp.exe"),
        Buffer.concat([await Bun.file(program[0]).bytes(), Buffer.of(0)]),
        0o755,
      );
      // A byte more breaks a signature on macOS.
      if (process.platform === "darwin") return;
      user.program = [download];
      const upgrade = await user.cli(["install", "--yes"]);
      expect(upgrade).toMatchObject({ code: 0, stdout: expect.stringContaining("Program: replace") });
      expect((await user.cli(["call", "get_connected_instances"])).code).toBe(0);
    },
  );

  test.skipIf(process.platform === "win32")(
    "run bare in a terminal, it asks once and offers to keep old servers",
    async () => {
      const user = newUser();
      const cursor = put(user.at(".cursor/mcp.json"), '{"mcpServers": {"hub": {"command": "rbx-mcp-hub"}}}');
      const declined = await converse(user, [], [["Go ahead?", "\x1b[A\r"]]);
      expect([declined.code, read(cursor).includes("Roblox_Studio")]).toEqual([1, false]);
      expect((await converse(user, [], [["keep the old servers", "\x1b[B\r"]])).code).toBe(0);
      expect(Object.keys(readJson(cursor).mcpServers)).toEqual(["hub", "Roblox_Studio"]);
      expect((await converse(user, [], [["Go ahead?", "\r"]])).code).toBe(0);
      expect(Object.keys(readJson(cursor).mcpServers)).toEqual(["Roblox_Studio"]);
    },
  );
});

describe("init", () => {
  const entryOf = (user) => readJson(join(user.project, ".mcp.json")).mcpServers.Roblox_Studio;

  test("it merges a pinned entry into the project's file, and pins it anew later", async () => {
    const user = newUser();
    const old = {
      command: "node",
      args: ["/lib/rbx-mcp-hub/src/bridge.js"],
      env: { RBX_PLACE_ID: "5", ROBLOX_API_KEY: "k" },
    };
    const path = put(
      join(user.project, ".mcp.json"),
      JSON.stringify({ mcpServers: { other: { command: "x" }, hub: old } }),
    );
    expect((await user.cli(["init", "--place-id", "0"])).stderr).toContain("Add --yes");
    expect((await user.cli(["init", "--place-id", "0", "--name", 'Zoë\'s "draft"', "--yes"])).code).toBe(0);
    expect(Object.keys(readJson(path).mcpServers)).toEqual(["other", "Roblox_Studio"]);
    expect(entryOf(user).env).toMatchObject({
      RBX_PLACE_ID: "0",
      RBX_PLACE_NAME: 'Zoë\'s "draft"',
      ROBLOX_API_KEY: "k",
    });

    const address = "https://create.roblox.com/dashboard/creations/experiences/77/places/9007199254740993/configure";
    await user.cli(["init", "--place-id", address]);
    expect(entryOf(user).env).toMatchObject({ RBX_PLACE_ID: "9007199254740993", ROBLOX_API_KEY: "k" });
    expect(entryOf(user).env).not.toHaveProperty("RBX_PLACE_NAME");
  });

  test("a bad PlaceId, no place and a broken file each change nothing", async () => {
    const user = newUser();
    const path = put(join(user.project, ".mcp.json"), "{oops");
    expect((await user.cli(["init", "--place-id", "1e5"])).stderr).toContain("neither a PlaceId");
    expect((await user.cli(["init"])).stderr).toContain("No place is open");
    expect(await user.cli(["init", "--place-id", "1"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('"RBX_PLACE_ID": "1"'),
    });
    expect(read(path)).toBe("{oops");
  });

  test("it offers the open places, never guesses among them, and its entry reaches the chosen one", async () => {
    const user = newUser();
    await openPlace(user, "--place-id", "11", "--name", "Obby");
    expect((await user.cli(["init"])).code).toBe(0);
    expect(entryOf(user).env.RBX_PLACE_ID).toBe("11");
    await openPlace(user, "--name", "Draft");
    expect((await user.cli(["init", "--yes"])).stderr).toContain("Several places are open: Obby (11), Draft (0)");
    if (process.platform === "win32") await user.cli(["init", "--name", "Draft"]);
    else await converse(user, ["init"], [["Draft (0)", "\x1b[B\r"]]);
    const client = await connect(entryOf(user), user);
    expect(textOf(await client.callTool({ name: "get_studio_mode", arguments: {} }))).toContain("Draft");
  });
});

describe("doctor", () => {
  test("each fault is named with its fix", async () => {
    const user = newUser();
    await user.install("--yes", "--client", "cursor,gemini");
    const plugin = join(user.plugins, "RbxStudioMcp.rbxm");
    copyFileSync(plugin, join(user.plugins, "copy.rbxm"));
    put(join(user.plugins, "MCPStudioPlugin.rbxm"), "old");
    rmSync(join(user.settings.home, "plugin-key"));
    const cursor = user.at(".cursor/mcp.json");
    put(cursor, read(cursor).replace(`"${user.settings.port}"`, '"2000"'));
    put(user.at(".gemini/settings.json"), "{");
    put(user.at(".codex/config.toml"), '[mcp_servers.old]\ncommand = "rbx-mcp-hub"\n');
    const other = Bun.serve({ hostname: "127.0.0.1", port: user.settings.port, fetch: () => new Response("hello") });
    cleanUps.push(() => other.stop(true));

    const { code, stdout } = await user.cli(["doctor"]);
    expect(code).toBe(1);
    for (const fault of [
      /FAIL +Port +Another program holds port.*\n +Fix: Close/,
      /FAIL +Plugin .* holds another key.*\n +Fix: Run install-plugin/,
      /FAIL +Plugin .*copy.rbxm is a second copy.*\n +Fix: Delete/,
      /FAIL +Old plugin .*MCPStudioPlugin.*\n +Fix: Run install-plugin/,
      /FAIL +Cursor .* uses port 2000.*\n +Fix: Set RBX_STUDIO_MCP_PORT/,
      /FAIL +Gemini CLI .* on line 1.*\n +Fix: Mend/,
      /FAIL +Codex .* starts rbx-mcp-hub\n +Fix: Run install/,
      /note +Login .*\n +Fix: /,
      /note +Upload policy .*\n +Fix: /,
      /Rojo/,
    ]) {
      expect(stdout).toMatch(fault);
    }
  });

  test.skipIf(process.platform === "win32")("Ctrl+C at the self-test's question starts no check", async () => {
    const user = newUser();
    await openPlace(user);
    const { code } = await converse(user, ["doctor", "--self-test"], [["playtests?", "\x03"]]);
    const { calls } = JSON.parse((await user.cli(["call", "list_calls"])).stdout);
    expect([code, calls.filter(({ tool }) => !tool.startsWith("get_"))]).toEqual([1, []]);
  });

  test("an entry that install does not write gets a fix by hand", async () => {
    const user = newUser();
    await user.install("--yes", "--client", "cursor");
    const cursor = user.at(".cursor/mcp.json");
    const ours = readJson(cursor).mcpServers.Roblox_Studio;
    const mcpServers = { Roblox_Studio: ours, bare: { ...ours, command: "rbx-studio-mcp" } };
    put(cursor, JSON.stringify({ mcpServers }));
    const { stdout } = await user.cli(["doctor"], { PATH: "" });
    expect(/FAIL +Cursor +bare .*\n +Fix: (.*)/.exec(stdout)[1]).toBe(`Set its command to ${ours.command}.`);
  });

  test("a missing or damaged plugin, no window and no client entry fail", async () => {
    const user = newUser();
    put(user.at(".cursor/mcp.json"), "{}");
    const doctor = async () => (await user.cli(["doctor", "--plugins-dir", user.plugins])).stdout;
    expect(await doctor()).toMatch(
      /note +Hub +Not running[\s\S]*FAIL +Plugin .* is missing[\s\S]*FAIL +Cursor .* has no Roblox_Studio/,
    );
    put(join(user.plugins, "RbxStudioMcp.rbxm"), "<roblox!");
    await user.cli(["start"]);
    expect(await doctor()).toMatch(/FAIL +Window +None is connected[\s\S]*FAIL +Plugin .* is damaged/);
    await user.cli(["install-plugin", "--plugins-dir", user.plugins], { RBX_STUDIO_MCP_PORT: "2000" });
    expect(await doctor()).toMatch(/FAIL +Plugin .* uses port 2000/);
  });
});
