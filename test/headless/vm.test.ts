import { afterAll, expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repository, startHub } from "../support/hub.ts";

const hub = await startHub({ start: false });
afterAll(() => hub.close());

let scripts = 0;
function run(source, timeout = "30") {
  const name = `job${++scripts}.luau`;
  writeFileSync(join(hub.project, name), source);
  return hub.cli(["headless", "--run", name, "--timeout", timeout], { timeout: 60_000, killSignal: "SIGKILL" });
}

test("getfenv of a built-in neither hangs the engine nor hands over its globals", async () => {
  const { stdout } = await run(`getfenv(print) for _ = 1, 300 do local _ = workspace.Name end
    print(getfenv(print) == getfenv(1), getfenv(0) == getfenv(), getfenv(workspace.Clone).workspace, select(2, pcall(getfenv, 1)).workspace)
    print(pcall(setfenv, print, {}))
    print((pcall(function() string.format = nil end)), (pcall(function() getmetatable("").__index = nil end)))
    local function own() return marker end
    setfenv(own, { marker = 5 }) print(own(), getfenv(own).marker)`);
  expect(stdout).toBe(
    "true true Workspace Workspace\nfalse 'setfenv' cannot change environment of given object\nfalse false\n5 5\n",
  );
});

test("the print is gone from getmetatable", () => {
  const call = Buffer.from("41a0930441e7da0020034100410010c207", "hex");
  expect(readFileSync(join(repository, "build", "luau.wasm")).includes(call)).toBe(false);
});

test.each([
  ["a sort of the engine's own making", `local list = table.create(2e7, 1) while true do table.sort(list) end`],
  ["a pattern that backtracks", `string.rep("a", 200):find(string.rep("a*", 30) .. "b")`],
  [
    "deferred work that defers more",
    `local function again() for _ = 1, 1e6 do end task.defer(again) task.defer(again) end again() task.wait(100)`,
  ],
  [
    "a selector that backtracks",
    `local at = workspace for _ = 1, 80 do at = Instance.new("Folder", at) end workspace:QueryDescendants("Part" .. string.rep(" >> Folder", 30))`,
  ],
])("the deadline ends %s", async (_, source) => {
  expect(await run(source, "1")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/had not ended|Script timeout/),
  });
});

test("a script is stopped even while it keeps the engine's own code busy", async () => {
  const { stderr } = await run(`game.ScriptContext:SetTimeout(0.2) task.wait()
    local at = workspace for _ = 1, 80 do at = Instance.new("Folder", at) end
    print(pcall(workspace.QueryDescendants, workspace, "Part" .. string.rep(" >> Folder", 30)))`);
  expect(stderr).toContain("Script timeout");
});

test("deep nesting in source, calls and patterns is an error, and the VM goes on", async () => {
  const { stdout } =
    await run(`print((loadstring("return " .. string.rep("(", 1e5))), (loadstring("return " .. string.rep("(", 900) .. 1 .. string.rep(")", 900))) ~= nil)
    local function dive() string.gsub("a", "a", dive) end
    local function fall() return 1 + fall() end
    print((pcall(dive)), (pcall(fall)), (pcall(string.find, string.rep("a", 1e4), string.rep("a?", 1e4))), os.date("%Z", 0) ~= "")`);
  expect(stdout).toBe("nil true\nfalse false false true\n");
});

test("fast built-ins give what Roblox's globals give, and stop once a script changes its environment", async () => {
  const { stdout } =
    await run(`print(typeof(workspace), type(CFrame.identity), getmetatable(workspace), Vector3.new(1, 2), Vector3.new("3", 4, 5))
    print(require == getfenv().require, (pcall(pairs, CFrame.identity)))
    local function floor() return math.floor(1.5) end
    getfenv().math = { floor = function() return "mine" end }
    print(floor())`);
  expect(stdout).toBe("Instance userdata The metatable is locked 1, 2, 0 3, 4, 5\ntrue false\nmine\n");
});
