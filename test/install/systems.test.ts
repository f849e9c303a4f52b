import { describe, expect, test } from "bun:test";
import { existsSync, mkdirSync, readlinkSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { VERSION } from "../../src/contract/version.ts";
import { clientConfigs } from "../../src/install/clients.ts";
import { planInstall, planUninstall } from "../../src/install/plan.ts";
import { installedPluginSettings } from "../../src/install/plugin-file.ts";
import { activePluginFolders, pluginFolders } from "../../src/system/plugin-folders.ts";
import { fakeUser, put, read, readJson, snapshot } from "./machine.ts";

const SHARED_CLIENTS = [
  ".claude.json",
  ".cursor/mcp.json",
  ".gemini/settings.json",
  ".codeium/windsurf/mcp_config.json",
  ".config/devin/mcp_config.json",
  ".gemini/antigravity/mcp_config.json",
  ".gemini/config/mcp_config.json",
  ".copilot/mcp-config.json",
];
const UNIX_PROGRAM = ".local/share/rbx-studio-mcp/rbx-studio-mcp";
const SYSTEMS = {
  win32: {
    program: "AppData/Local/Programs/rbx-studio-mcp/rbx-studio-mcp.exe",
    plugins: "AppData/Local/Roblox/Plugins",
    settings: "AppData/Roaming",
    more: [
      "AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json",
      "AppData/Roaming/devin/mcp_config.json",
    ],
  },
  darwin: {
    program: UNIX_PROGRAM,
    plugins: "Documents/Roblox/Plugins",
    settings: "Library/Application Support",
    more: [],
  },
  linux: {
    program: UNIX_PROGRAM,
    plugins:
      ".var/app/org.vinegarhq.Vinegar/data/vinegar/prefixes/studio/drive_c/users/zoë/AppData/Local/Roblox/Plugins",
    settings: ".config",
    more: [],
  },
};

/** Stands in for the downloaded executable, which only its own system can run. */
function setupFor(user, version = "first") {
  return { computer: user.computer, settings: user.settings, executable: put(join(user.root, "download"), version) };
}

async function apply(plan) {
  const steps = await plan;
  expect(steps.flatMap(({ problem }) => problem ?? [])).toEqual([]);
  for (const step of steps) await step.apply?.();
  return steps;
}

describe.each(Object.keys(SYSTEMS))("on %s", (platform) => {
  // Only Windows restricts links, which the other systems' install makes.
  test.skipIf(process.platform === "win32" && platform !== "win32")("install, upgrade and uninstall", async () => {
    const { program, plugins, settings, more } = SYSTEMS[platform];
    const user = fakeUser(platform);
    const json = [...SHARED_CLIENTS, `${settings}/Claude/claude_desktop_config.json`, ...more].map(user.at);
    for (const path of json) put(path, '{\n  "mcpServers": {\n    "other": { "command": "x" }\n  }\n}\n');
    const vscode = user.at(`${settings}/Code/User/mcp.json`);
    mkdirSync(dirname(vscode), { recursive: true });
    const codex = put(user.at(".codex/config.toml"), '# mine\n[mcp_servers.other]\ncommand = "x"\n');
    put(user.at(`${plugins}/Other.rbxm`), "someone else's");
    const before = snapshot(user.computer.userHome);

    await apply(planInstall(setupFor(user), {}));
    const { RBX_STUDIO_MCP_PORT, RBX_STUDIO_MCP_HOME } = user.environment;
    const entry = { command: user.at(program), args: ["--stdio"], env: { RBX_STUDIO_MCP_PORT, RBX_STUDIO_MCP_HOME } };
    for (const path of json)
      expect(readJson(path).mcpServers).toMatchObject({ other: { command: "x" }, Roblox_Studio: entry });
    expect(readJson(vscode)).toEqual({ servers: { Roblox_Studio: { type: "stdio", ...entry } } });
    expect(parseToml(read(codex)).mcp_servers).toEqual({ other: { command: "x" }, Roblox_Studio: entry });
    expect(read(user.at(program))).toBe("first");
    const plugin = installedPluginSettings(await Bun.file(user.at(`${plugins}/RbxStudioMcp.rbxm`)).bytes());
    expect(plugin).toMatchObject({ port: user.settings.port, key: read(join(user.settings.home, "plugin-key")) });
    expect((await planInstall(setupFor(user), {})).filter((step) => step.apply)).toEqual([]);

    const edited = read(json[1])
      .replace('"--stdio"', '"--stdio", "--read-only"')
      .replace('"env": {', '"env": {"KEY": "mine",');
    put(json[1], edited);
    await apply(planInstall(setupFor(user, "second"), {}));
    expect(snapshot(dirname(user.at(program)))).toEqual({ [program.split("/").at(-1)]: "second" });
    expect(read(json[1])).toBe(edited);

    await apply(planUninstall(setupFor(user), {}));
    expect(snapshot(user.computer.userHome)).toEqual(before);
    expect(await planUninstall(setupFor(user), {})).toEqual([]);
  });
});

describe("plugin folders", () => {
  test("a folder chosen in Studio's settings is used, and the standard one stays protected", () => {
    const user = fakeUser("darwin");
    const chosen = dirname(put(user.at("My plugins/x")));
    const escaped = chosen.replaceAll("&", "&amp;");
    put(user.at("Library/Roblox/GlobalSettings_13.xml"), `<roblox><QDir name="PluginsDir">${escaped}</QDir></roblox>`);
    expect(activePluginFolders(user.computer)).toEqual([chosen]);
    expect(pluginFolders(user.settings.home, user.computer)).toEqual([chosen, user.at("Documents/Roblox/Plugins")]);
  });

  test("native Vinegar is found, and a Linux without Studio has none", () => {
    const user = fakeUser("linux");
    user.environment.PATH = "";
    expect(activePluginFolders(user.computer)).toEqual([]);
    mkdirSync(user.at(".local/share/vinegar/appdata/Roblox"), { recursive: true });
    expect(activePluginFolders(user.computer)).toEqual([user.at(".local/share/vinegar/appdata/Roblox/Plugins")]);
  });

  test.skipIf(process.platform === "win32")("WSL asks Windows for its folder", () => {
    const user = fakeUser("linux");
    const answer = put(
      join(user.root, "answer"),
      Buffer.from("LOCALAPPDATA=C:\\Users\\Zoë 山\\AppData\\Local\r\n", "utf16le"),
    );
    put(join(user.root, "bin", "cmd.exe"), `#!/bin/sh\ncat '${answer}'\n`, 0o755);
    put(join(user.root, "bin", "wslpath"), `#!/bin/sh\nprintf '%s\\n' "${user.root}/c\${2#C:}" | tr '\\\\' /\n`, 0o755);
    Object.assign(user.environment, { WSL_DISTRO_NAME: "Ubuntu", PATH: `${user.root}/bin:${process.env.PATH}` });
    expect(activePluginFolders(user.computer)).toEqual([`${user.root}/c/Users/Zoë 山/AppData/Local/Roblox/Plugins`]);
  });

  test("a folder given once is upgraded, protected and cleaned without being named again", async () => {
    const user = fakeUser("win32");
    const plugin = join(user.plugins, "RbxStudioMcp.rbxm");
    await apply(planInstall(setupFor(user), { pluginsDir: user.plugins }));
    expect(pluginFolders(user.settings.home, user.computer)).toContain(user.plugins);
    put(plugin, "an older plugin");
    await apply(planInstall(setupFor(user), {}));
    expect(read(plugin)).toStartWith("<roblox!");
    expect(existsSync(user.at("AppData/Local/Roblox"))).toBe(false);
    await apply(planUninstall(setupFor(user), {}));
    expect(existsSync(plugin)).toBe(false);
  });
});

test("only the clients that are present are configured", () => {
  const user = fakeUser("darwin");
  const found = () => clientConfigs(user.computer).map(({ client }) => client);
  expect(found()).toEqual([]);
  for (const folder of [".gemini/antigravity", ".claude"]) mkdirSync(user.at(folder), { recursive: true });
  expect(found()).toEqual(["Claude Code", "Antigravity"]);
  user.environment.CODEX_HOME = user.project;
  expect(clientConfigs(user.computer, ["codex"])[0].path).toBe(join(user.project, "config.toml"));
});

describe("moving from the old servers", () => {
  function oldUser() {
    const user = fakeUser("win32");
    const rust = put(user.at("Downloads/rbx-studio-mcp.exe"), "the Rust server");
    const bridge = { command: "node", args: ["C:\\npm\\node_modules\\rbx-mcp-hub\\src\\bridge.js"] };
    const config = {
      mcpServers: {
        "Roblox Studio": { command: rust, args: ["--stdio"], env: { ROBLOX_OAUTH_CLIENT_ID: "id", RUST_LOG: "x" } },
        builds: { command: "cmd", args: ["/c", "npx", "-y", "@chrrxs/robloxstudio-mcp@latest"] },
        obby: { ...bridge, env: { RBX_PLACE_ID: "12" } },
        files: { command: "npx", args: ["server-filesystem", "C:\\code\\rbx-mcp-hub"] },
        viewer: { command: put(user.at("rbx-studio-mcp"), "RBX_STUDIO_MCP_HOME"), args: ["--stdio", "--read-only"] },
      },
      projects: { "C:\\game": { history: [1], mcpServers: { Roblox_Studio: { command: rust, args: ["--stdio"] } } } },
    };
    const path = put(user.at(".claude.json"), JSON.stringify(config, null, 2));
    const plugins = user.at(SYSTEMS.win32.plugins);
    for (const name of ["MCPStudioPlugin.rbxm", "rbx-mcp-hub.rbxm", "MCPPlugin.rbxmx", "Rojo.rbxm"])
      put(join(plugins, name), name);
    return { user, config, path, plugins, command: user.at(SYSTEMS.win32.program) };
  }

  test("their plugins and entries are set aside, pins and credentials carry over, and uninstall puts all back", async () => {
    const { user, config, path, plugins, command } = oldUser();
    const before = snapshot(plugins);
    await apply(planInstall(setupFor(user), {}));
    await apply(planInstall(setupFor(user, "second"), {}));
    const { mcpServers, projects } = readJson(path);
    expect(Object.keys(mcpServers)).toEqual(["obby", "files", "viewer", "Roblox_Studio"]);
    expect(mcpServers).toMatchObject({
      obby: { command, args: ["--stdio"], env: { RBX_PLACE_ID: "12" } },
      files: config.mcpServers.files,
      viewer: config.mcpServers.viewer,
      Roblox_Studio: { command, env: { ROBLOX_OAUTH_CLIENT_ID: "id" } },
    });
    expect(projects["C:\\game"]).toMatchObject({ history: [1], mcpServers: { Roblox_Studio: { command } } });
    expect(Object.keys(snapshot(plugins)).sort()).toEqual(["RbxStudioMcp.rbxm", "Rojo.rbxm"]);

    await apply(planUninstall(setupFor(user), {}));
    expect(readJson(path)).toEqual(config);
    expect(snapshot(plugins)).toEqual(before);
  });

  test("they can be kept", async () => {
    const { user, config, path, plugins } = oldUser();
    await apply(planInstall(setupFor(user), { keepOld: true }));
    expect(readJson(path)).toMatchObject(config);
    expect(Object.keys(snapshot(plugins))).toHaveLength(5);
  });

  test("an old server's API key carries over under this program's name for it", async () => {
    const user = fakeUser("win32");
    const old = { command: "npx", args: ["robloxstudio-mcp"], env: { ROBLOX_OPEN_CLOUD_API_KEY: "key" } };
    const paths = [
      put(user.at(".cursor/mcp.json"), JSON.stringify({ mcpServers: { old } })),
      put(user.at(".claude.json"), JSON.stringify({ mcpServers: { Roblox_Studio: old } })),
    ];
    await apply(planInstall(setupFor(user), {}));
    expect(paths.map((path) => readJson(path).mcpServers.Roblox_Studio.env.ROBLOX_API_KEY)).toEqual(["key", "key"]);
  });

  test("Studio's own server stays as it is, beside ours under another name", async () => {
    const user = fakeUser("win32");
    const toml =
      '[mcp_servers.Roblox_Studio]\n# built in\ncommand = "StudioMCP"\nenabled = false\nenabled_tools = ["execute_luau"]\n\n[z]\n';
    const json = '{"mcpServers": {"Roblox_Studio": {\n  // built in\n  "command": "StudioMCP",\n  "trust": true\n}}}';
    const [codex, gemini] = [put(user.at(".codex/config.toml"), toml), put(user.at(".gemini/settings.json"), json)];
    await apply(planInstall(setupFor(user), {}));
    for (const servers of [parseToml(read(codex)).mcp_servers, Bun.JSONC.parse(read(gemini)).mcpServers]) {
      expect(servers.Roblox_Studio.command).toBe("StudioMCP");
      expect(Object.keys(servers.Roblox_Studio_Hub)).toEqual(["command", "args", "env"]);
    }
    expect((await planInstall(setupFor(user), {})).filter((step) => step.apply)).toEqual([]);
    await apply(planUninstall(setupFor(user), {}));
    expect([read(codex), read(gemini)]).toEqual([toml, json]);
  });

  test("an entry for another copy of this program keeps its restrictions", async () => {
    const user = fakeUser("win32");
    const entry = { command: "npx", args: ["-y", "rbx-studio-mcp", "--toolsets", "core", "--stdio", "--read-only"] };
    const path = put(user.at(".cursor/mcp.json"), JSON.stringify({ mcpServers: { Roblox_Studio: entry } }));
    await apply(planInstall(setupFor(user), {}));
    expect(readJson(path).mcpServers.Roblox_Studio.args).toEqual(["--stdio", "--toolsets", "core", "--read-only"]);
  });
});

test("what changed in a config since the plan, or since the install, is kept", async () => {
  const user = fakeUser("win32");
  const cursor = put(user.at(".cursor/mcp.json"), "{}");
  const claude = put(user.at(".claude.json"), "{}");
  const plan = await planInstall(setupFor(user), {});
  put(claude, '{"meanwhile": 1}');
  await apply(plan);
  const theirs = '{"mcpServers": {"Roblox_Studio": {"command": "another"}}}';
  put(cursor, theirs);
  await apply(planUninstall(setupFor(user), {}));
  expect([read(cursor), read(claude)]).toEqual([theirs, '{"meanwhile": 1}']);
});

test("uninstall finds our entry without its record", async () => {
  const user = fakeUser("win32");
  const cursor = put(user.at(".cursor/mcp.json"), '{"mcpServers": {"a": {}}}');
  await apply(planInstall(setupFor(user), {}));
  rmSync(join(user.settings.home, "installed.json"));
  user.settings.port++;
  await apply(planInstall(setupFor(user), {}));
  await apply(planUninstall(setupFor(user), {}));
  expect(read(cursor)).toBe('{"mcpServers": {"a": {}}}');
});

test("an entry that lacks its command is mended, and one that reaches the hub over HTTP is left", async () => {
  const user = fakeUser("win32");
  const cursor = put(user.at(".cursor/mcp.json"), '{"mcpServers": {"Roblox_Studio": {"args": ["rbx-studio-mcp"]}}}');
  const http = `{"mcpServers": {"Roblox_Studio": {"httpUrl": "http://127.0.0.1:${user.settings.port}/mcp"}}}`;
  const gemini = put(user.at(".gemini/settings.json"), http);
  await apply(planInstall(setupFor(user), {}));
  expect(readJson(cursor).mcpServers.Roblox_Studio.command).toBe(user.at(SYSTEMS.win32.program));
  expect(read(gemini)).toBe(http);
});

test("a copy of the program that cannot be deleted fails neither an upgrade nor an uninstall", async () => {
  const user = fakeUser("win32");
  const program = user.at(SYSTEMS.win32.program);
  put(join(`${program}.1.old`, "a folder stands in for a running file"));
  await apply(planInstall(setupFor(user), {}));
  const removal = (await planUninstall(setupFor(user), {})).at(-1);
  expect(await removal.apply()).toContain(`then delete ${dirname(program)}`);
  expect(existsSync(program)).toBe(false);
});

describe.skipIf(process.platform === "win32")("a config that is linked or locked", () => {
  test("the plan names each one that cannot be written, and leaves it as it is", async () => {
    const user = fakeUser("win32");
    const cursor = put(user.at(".cursor/mcp.json"), "{}", 0o444);
    symlinkSync(user.at("dotfiles/claude.json"), user.at(".claude.json"));
    for (const folder of [".claude", ".codex/config.toml"]) mkdirSync(user.at(folder), { recursive: true });
    const steps = await planInstall(setupFor(user), {});
    expect(steps.flatMap(({ problem }) => problem?.message ?? [])).toEqual([
      `${user.at(".claude.json")} was left as it is: it is a link to ${user.at("dotfiles/claude.json")}, which does not exist.`,
      `${cursor} was left as it is: it is read-only.`,
      `${user.at(".codex/config.toml")} was left as it is: it cannot be read (EISDIR).`,
    ]);
    for (const step of steps) await step.apply?.();
    expect([read(cursor), readlinkSync(user.at(".claude.json"))]).toEqual(["{}", user.at("dotfiles/claude.json")]);
  });

  test("one that install made and the user then moved into dotfiles loses our entry and keeps its link", async () => {
    const user = fakeUser("win32");
    const [cursor, moved] = [".cursor/mcp.json", "mcp.json"].map(user.at);
    await apply(planInstall(setupFor(user), { clients: ["cursor"] }));
    renameSync(cursor, moved);
    symlinkSync(moved, cursor);
    await apply(planUninstall(setupFor(user), {}));
    expect([readJson(moved), readlinkSync(cursor)]).toEqual([{}, moved]);
  });
});

describe.skipIf(process.platform === "win32")("the link in ~/.local/bin", () => {
  test("is not made in front of npm's command, and is made once the name is free", async () => {
    const user = fakeUser("darwin");
    const link = user.at(".local/bin/rbx-studio-mcp");
    const launcher = put(join(user.root, "npm", "rbx-studio-mcp"), "#!/bin/sh", 0o755);
    user.environment.PATH = `${dirname(link)}:${dirname(launcher)}`;
    await apply(planInstall(setupFor(user), {}));
    expect(existsSync(link)).toBe(false);
    rmSync(launcher);
    await apply(planInstall(setupFor(user), {}));
    expect(readlinkSync(link)).toBe(user.at(UNIX_PROGRAM));
  });

  test("stops neither install nor uninstall where it cannot be made", async () => {
    const user = fakeUser("darwin");
    user.environment.PATH = "";
    put(user.at(".local/bin"), "a file in the folder's place");
    const cursor = put(user.at(".cursor/mcp.json"), "{}");
    await apply(planInstall(setupFor(user), {}));
    expect(readJson(cursor).mcpServers.Roblox_Studio.command).toBe(user.at(UNIX_PROGRAM));
    await apply(planUninstall(setupFor(user), {}));
    expect(existsSync(user.at(UNIX_PROGRAM))).toBe(false);
  });
});

test("an older download says that it would replace a newer version", async () => {
  const user = fakeUser("win32");
  await apply(planInstall(setupFor(user), {}));
  expect((await planInstall(setupFor(user, "second"), {}))[0].caveat).toBe(false);
  const receipt = join(user.settings.home, "installed.json");
  put(receipt, read(receipt).replace(`"${VERSION}"`, '"99.0.0"'));
  const [step] = await planInstall(setupFor(user, "second"), {});
  expect(step).toMatchObject({ caveat: true, summary: expect.stringContaining("which is the newer 99.0.0") });
});

test("uninstall keeps the program until each config that it changed is clean, and ignores the others", async () => {
  const user = fakeUser("win32");
  const program = user.at(SYSTEMS.win32.program);
  const original = '{"mcpServers": {"hub": {"command":"rbx-mcp-hub"}}}';
  const cursor = put(user.at(".cursor/mcp.json"), original);
  await apply(planInstall(setupFor(user), {}));
  put(user.at(".gemini/settings.json"), "{ never ours");
  const installed = read(cursor);
  put(cursor, `${installed} oops`);
  const steps = await planUninstall(setupFor(user), {});
  expect(steps.filter(({ problem }) => problem).map(({ summary }) => summary)).toEqual([
    `Cursor: cannot be edited (${cursor})`,
  ]);
  for (const step of steps) await step.apply?.();
  expect(existsSync(program)).toBe(true);

  put(cursor, installed);
  await apply(planUninstall(setupFor(user), {}));
  expect([readJson(cursor), existsSync(program)]).toEqual([JSON.parse(original), false]);
});
