import { describe, expect, test } from "bun:test";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pluginFile } from "../../src/install/plugin-file.ts";
import {
  hasShared,
  program,
  repository,
  runProcess,
  shared,
  startHub,
  tempFolder,
  textOf,
  until,
} from "../support/hub.ts";
import { describeFile, hasOracle } from "../support/oracle.ts";
import { useHub } from "../support/place.ts";

const BASEPLATE = shared("roblox-files/places/baseplate-566/binary.rbxl");

describe.skipIf(!hasShared)("a place saved by Studio, opened by the program itself", () => {
  const rig = useHub({ start: false });

  test("the SDK's client, the Inspector and curl each read the tree, make a part and read it back", async () => {
    const { hub } = rig;
    // Neither Node nor Bun is on this PATH.
    const env = { ...hub.env, PATH: tempFolder() };
    const window = Bun.spawn([...program, "headless", BASEPLATE], { env, cwd: tempFolder(), stdout: "pipe" });
    try {
      let printed = "";
      for await (const chunk of window.stdout.values({ preventCancel: true })) {
        printed += Buffer.from(chunk);
        if (/^(?!The MCP).*\bready\b/im.test(printed)) break;
      }
      const sdk = await hub.mcp();
      const inspector = join(repository, "node_modules", ".bin", "mcp-inspector");
      const config = join(hub.project, "inspector.json");
      const own = { RBX_STUDIO_MCP_PORT: String(hub.port), RBX_STUDIO_MCP_HOME: hub.home };
      const entry = { command: program[0], args: [...program.slice(1), "--stdio"], env: own };
      writeFileSync(config, JSON.stringify({ mcpServers: { ours: entry } }));
      const ROUTES = { get_instance_tree: "/v1/tree", get_properties: "/v1/properties", run_code: "/v1/code" };
      const callers = {
        Sdk: async (name, input) => textOf(await sdk.callTool({ name, arguments: input })),
        async Inspector(name, input) {
          const pairs = Object.entries(input).flatMap(([key, value]) => ["--tool-arg", `${key}=${value}`]);
          const args = ["--cli", "--config", config, "--server", "ours", "--method", "tools/call", "--tool-name", name];
          const { stdout, stderr } = await runProcess([process.execPath, inspector, ...args, ...pairs], {
            env: hub.env,
          });
          return textOf(JSON.parse(stdout || JSON.stringify(stderr)));
        },
        async Curl(name, input) {
          const query = Object.entries(input).flatMap(([key, value]) => ["-G", "--data-urlencode", `${key}=${value}`]);
          const data = name === "run_code" ? ["-d", JSON.stringify(input)] : query;
          const authorization = ["-H", `Authorization: Bearer ${(await hub.cli(["token"])).stdout.trim()}`];
          return (await runProcess(["curl", "-sS", ...authorization, ...data, hub.url + ROUTES[name]])).stdout;
        },
      };
      for (const [name, call] of Object.entries(callers)) {
        const { tree } = JSON.parse(await call("get_instance_tree", { maxDepth: 2 }));
        expect(tree.children[0].children.map((child) => child.name)).toContain("Baseplate");
        const code = `local p = Instance.new("Part") p.Name = "${name}" p.Size = Vector3.new(1, 2.5, 3) p.Parent = workspace`;
        await call("run_code", { code });
        const [part] = JSON.parse(await call("get_properties", { path: `Workspace.${name}` })).instances;
        expect(part).toMatchObject({
          className: "Part",
          path: `game.Workspace.${name}`,
          properties: { Size: [1, 2.5, 3] },
        });
      }
      expect((await hub.cli(["status"])).stdout).toMatch(
        /placeId=0 name=binary queue=0 lastSeen=\d+s ago .* transport=websocket plugin=\S+ headless/,
      );
    } finally {
      window.kill("SIGKILL");
    }
  });

  test("a place file that is cut off is named as that", async () => {
    const cut = join(rig.hub.project, "cut.rbxl");
    writeFileSync(cut, readFileSync(BASEPLATE).subarray(0, 9000));
    const { code, stderr } = await rig.hub.cli(["headless", cut]);
    expect(code).toBe(1);
    expect(stderr).toMatch(/cut (off|short)|truncated/i);
  });
});

describe("mistakes", () => {
  const rig = useHub();

  test("each names its cause and the next step, and the next call works", async () => {
    const client = await rig.hub.mcp();
    const refusal = async (name, input) => {
      const result = await client.callTool({ name, arguments: input });
      expect(result.isError).toBe(true);
      return textOf(result);
    };
    expect(await refusal("run_code", { code: "return 1" })).toMatch(
      /No Studio window is connected\.\n.*install-plugin/,
    );
    await rig.open();
    expect(await refusal("run_code", { code: "\nlocal = 1" })).toMatch(
      /^\[COMPILE ERROR\] code:2: Expected identifier.*\nFix that line/,
    );
    expect(await refusal("run_code", { code: 'print("a", 1)\nwarn("b")\nerror("c")' })).toMatch(
      /^\[OUTPUT\] a 1\n\[WARNING\] b\n\[UNEXPECTED ERROR\] code:3: c\n.*no step to undo/,
    );
    expect(await refusal("get_properties", { path: "Workspace.Baseplat" })).toMatch(
      /no child "Baseplat"\.\nNearest: Baseplate/,
    );
    expect(await refusal("get_instance_tree", { maxdepth: 1 })).toMatch(
      /Unknown argument "maxdepth"\.\nNearest: maxDepth/,
    );
    expect(await refusal("run_cod", {})).toContain("Nearest: run_code");
    const malformed = await rig.hub.fetch("/v1/code", { method: "POST", body: '{"code": ' });
    expect([malformed.status, (await malformed.json()).error.code]).toEqual([400, "invalid_json"]);
    const lost = await rig.hub.fetch("/v1/trees");
    expect([lost.status, (await lost.json()).error.hint]).toEqual([404, expect.stringContaining("GET /v1/tree")]);
    expect(textOf(await client.callTool({ name: "run_code", arguments: { code: "return 1, nil, 'a'" } }))).toBe(
      '[RETURNED RESULTS] 1, nil, "a"',
    );
  });

  test("call prints JSON, and exits with 1 on an error", async () => {
    const good = await rig.hub.cli(["call", "run_code", '{"code": "return 6 * 7"}']);
    expect([good.code, JSON.parse(good.stdout).returned]).toEqual([0, [42]]);
    const piped = await rig.hub.cli(["call", "run_code", "-"], {
      stdin: '\uFEFF{"code": "return string.rep(\'x\', 3e5)"}\r\n',
    });
    expect(JSON.parse(piped.stdout).returned[0].length).toBe(300_000);
    const bad = await rig.hub.cli(["call", "run_code", "{code: 1}"]);
    expect([bad.code, JSON.parse(bad.stdout).error.code]).toEqual([1, "invalid_json"]);
    expect((await rig.hub.cli(["stats"])).stderr).toContain("Did you mean status");
  });

  test("the adapter writes only protocol, answers malformed JSON, and ends with its input", async () => {
    const initialize = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "pipe", version: "1" } };
    const lines = [
      JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: initialize }),
      "{not json",
      JSON.stringify({ jsonrpc: "2.0", id: 2, method: "tools/call", params: { name: "get_studio_mode" } }),
    ];
    const adapter = Bun.spawn([...program, "--stdio"], {
      env: rig.hub.env,
      stdin: "pipe",
      stdout: "pipe",
      stderr: "ignore",
    });
    adapter.stdin.write(`${lines.join("\n")}\n`);
    let printed = "";
    const reading = (async () => {
      for await (const chunk of adapter.stdout) printed += Buffer.from(chunk);
    })();
    await until(() => printed.includes('"id":2'));
    await adapter.stdin.end();
    await reading;
    const answers = printed
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(await adapter.exited).toBe(0);
    expect(answers.map(({ id, error }) => `${id} ${error?.code}`).sort()).toEqual([
      "1 undefined",
      "2 undefined",
      "null -32700",
    ]);
    expect(JSON.parse(textOf(answers.at(-1).result))).toMatchObject({
      mode: "edit",
      placeName: "Example",
      placeId: "0",
    });
  });

  test.skipIf(!hasOracle)("rbx-dom finds every module in the plugin's file", async () => {
    const compiled = ["out", "include"].flatMap((folder) =>
      readdirSync(join(repository, "plugin", folder), { recursive: true }),
    );
    const scripts = describeFile(await pluginFile(rig.hub)).filter(({ className }) => className.endsWith("Script"));
    expect(scripts.length).toBe(compiled.filter((name) => /\.luau?$/.test(name)).length);
    expect(scripts[0]).toMatchObject({ className: "Script", path: "RbxStudioMcp" });
    expect(scripts.every(({ properties }) => JSON.stringify(properties.Source).length > 40)).toBe(true);
  });
});

test("a shell can complete commands, options and tool names", async () => {
  const hub = await startHub({ start: false });
  const offered = async (...words) => (await hub.cli(["complete", "--", ...words])).stdout;
  expect((await hub.cli(["complete", "bash"])).stdout).toContain("complete -");
  expect(await offered("head")).toStartWith("headless\t");
  expect(await offered("headless", "--pla")).toContain("--place-id\t");
  expect(await offered("call", "run_c")).toStartWith("run_code\t");
  await hub.close();
});
