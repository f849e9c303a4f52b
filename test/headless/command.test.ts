import { afterAll, expect, test } from "bun:test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, program, startHub, until } from "../support/hub.ts";

const hub = await startHub({ start: false });
afterAll(() => hub.close());

function runScript(source, ...args) {
  writeFileSync(join(hub.project, "job.luau"), source);
  return hub.cli(["headless", "--run", "job.luau", ...args]);
}

test("--run prints, saves, and starts no hub", async () => {
  const edit = `\uFEFFInstance.new("Part", workspace).Name = "Café"\r\nprint(game.Name, game.PlaceId)\r\n`;
  expect(await runScript(edit, "--save", "out.rbxlx", "--place-id", "9")).toMatchObject({
    code: 0,
    stdout: "Example 9\n",
  });
  expect(await runScript(`print(game.Name, workspace["Café"])`, "out.rbxlx")).toMatchObject({
    code: 0,
    stdout: "out Café\n",
  });
  expect(await hub.fetch("/").catch(() => "no hub")).toBe("no hub");
});

test.each([
  ["a runtime error", "print(1)\nerror('bad')", [], "job.luau:2: bad"],
  ["an error in another thread", "task.spawn(error, 'aside')", [], "aside"],
  ["an error in a delayed thread", "task.delay(0.2, error, 'late')", [], "late"],
  [
    "an error after a wait",
    "coroutine.wrap(function() game.RunService.Heartbeat:Wait() task.wait(0.2) error('late') end)()",
    [],
    "late",
  ],
  [
    "an error in a handler that yields",
    "workspace.ChildAdded:Connect(function() task.wait(0.2) error('late') end) Instance.new('Part', workspace)",
    [],
    "late",
  ],
  ["a syntax error", "x = = 1", [], "job.luau:1: Expected identifier"],
  ["a script that waits for ever", "coroutine.yield()", ["--timeout", "3"], "had not ended after 3 s"],
  [
    "an endless loop under a raised limit",
    "game.ScriptContext:SetTimeout(1e6) task.wait() while true do end",
    ["--timeout", "3"],
    "had not ended after 3 s",
  ],
  ["UTF-16", Buffer.from("\uFEFFprint(1)", "utf16le"), [], "not UTF-8"],
  ["a missing place", "", ["nowhere.rbxl"], "There is no file at nowhere.rbxl"],
  ["a folder for a script", "", ["--run", "."], "There is no file at ."],
  ["a file that is no place", "print(1)", ["job.luau"], "job.luau: "],
])("--run fails on %s, and saves nothing", async (_, source, args, message) => {
  const { code, stderr } = await runScript(source, "--save", "never.rbxl", ...args);
  expect(stderr).toContain(message);
  expect(code).toBe(1);
  expect(existsSync(join(hub.project, "never.rbxl"))).toBe(false);
});

test("--run waits for the script's threads, but not for a module's loop or a paused generator", async () => {
  const source = `local module = Instance.new("ModuleScript")
    module.Source = "return function() task.spawn(function() while task.wait() do end end) end"
    require(module)()
    coroutine.wrap(function() coroutine.yield() end)()
    task.cancel(task.delay(1000, print))
    game.Debris:AddItem(module, 1000)
    task.spawn(function() task.wait(0.2) print("slow") end)`;
  expect(await runScript(source, "--timeout", "50")).toMatchObject({ code: 0, stdout: "slow\n" });
});

test.skipIf(process.platform === "win32")(
  "--run gives a slow reader all of its output, and the error last",
  async () => {
    writeFileSync(join(hub.project, "loud.luau"), `for line = 1, 30000 do print(line, "%s") end error("last", 0)`);
    const pipeline = ["sh", "-c", `"$@" 2>&1 | (sleep 3; cat)`, "sh", ...program, "headless", "--run", "loud.luau"];
    const { stdout } = Bun.spawn(pipeline, { env: hub.env, cwd: hub.project });
    expect((await stdout.text()).split("\n").slice(29_999, 30_001)).toEqual(["30000 %s", "last"]);
  },
);

test("--run --play checks a running game", async () => {
  const check = (score) =>
    runScript(`assert(game.Players.Player1:GetAttribute("Score") == ${score}, "wrong score")`, "--play");
  expect(await check(10)).toMatchObject({ code: 0, stdout: "[server] Welcome, Player1\n" });
  expect(await check(11)).toMatchObject({ code: 1, stderr: expect.stringContaining("wrong score") });
});

async function open() {
  // A proxy that is not there shows that loopback traffic never takes one.
  const env = { ...hub.env, HTTP_PROXY: `http://127.0.0.1:${freePort()}`, NO_PROXY: "", no_proxy: "" };
  const child = Bun.spawn([...program, "headless"], { env, stdout: "pipe", stderr: "ignore" });
  let output = "";
  const read = child.stdout.pipeTo(
    new WritableStream({
      write(chunk) {
        output += Buffer.from(chunk);
      },
    }),
  );
  await until(() => output.includes("ready"));
  return async () => {
    child.kill("SIGTERM");
    await read;
    return output;
  };
}

test("save_place writes the place, and stopping then leaves no recovery file", async () => {
  const stop = await open();
  try {
    const { instances } = await hub.call("get_connected_instances");
    expect(instances).toMatchObject([{ headless: true, transport: "websocket" }]);
    await hub.call("run_code", { code: `Instance.new("Folder", workspace).Name = "Kept"` });
    const saved = await hub.call("save_place", { output_path: "game.rbxlx" });
    expect(readFileSync(saved.output_path, "utf8")).toContain("Kept");
    expect((await hub.fail("save_place", { output_path: "game.rbxlx" })).error.code).toBe("conflict");
    expect((await hub.fail("save_place", { output_path: "game.txt" })).error.code).toBe("invalid_argument");
    expect((await hub.fail("save_place", { output_path: "game.rbxm" })).error.message).toContain(
      "StarterGui, Workspace.",
    );
    await hub.call("save_place", { output_path: "game.rbxlx", overwrite: true });
  } finally {
    expect(await stop()).not.toContain("Unsaved");
  }
  await until(async () => (await hub.call("get_connected_instances")).count === 0);
});

test.skipIf(process.platform === "win32")("edits outlive a script that never yields, and a stop", async () => {
  const stop = await open();
  let output = "";
  try {
    await hub.call("run_code", {
      code: `Instance.new("Folder", workspace).Name = "Rescued" game.ScriptContext:SetTimeout(2)`,
    });
    expect((await hub.fail("run_code", { code: "while true do end" })).error.message).toContain("Script timeout");
    expect((await hub.call("run_code", { code: "return 1" })).returned).toEqual([1]);
  } finally {
    output = await stop();
  }
  const path = join(hub.home, "recovery", readdirSync(join(hub.home, "recovery")).sort()[0]);
  expect(output).toContain(`Unsaved edits are in ${path}`);
  expect((await runScript("print(workspace.Rescued)", path)).stdout).toBe("Rescued\n");
});

test.skipIf(process.platform === "win32")("edits outlive the closing of the terminal", async () => {
  const own = await startHub();
  const child = spawn(program[0], [...program.slice(1), "headless"], { env: own.env });
  const exited = once(child, "exit");
  try {
    await until(async () => (await own.call("get_connected_instances")).count === 1);
    child.stdout.destroy();
    child.stderr.destroy();
    await own.call("run_code", { code: `Instance.new("Folder", workspace) print(1) warn(2) task.wait(0.1) print(3)` });
    child.kill("SIGHUP");
    expect(await exited).toEqual([0, null]);
    expect(readdirSync(join(own.home, "recovery")).filter((name) => name.endsWith(".rbxl"))).toHaveLength(1);
  } finally {
    child.kill("SIGKILL");
    await own.close();
  }
});

test("save_place tells that real Studio must save by itself", async () => {
  const own = await startHub();
  const studio = Bun.spawn([process.execPath, join(import.meta.dir, "..", "support", "echo-plugin.ts")], {
    env: own.env,
  });
  try {
    const { capabilities } = await until(async () => (await own.call("get_connected_instances")).instances[0]);
    expect(capabilities).not.toContain("saving");
    expect((await own.fail("save_place", { output_path: "x.rbxl" })).error.hint).toContain("File > Save");
  } finally {
    studio.kill();
    await own.close();
  }
});
