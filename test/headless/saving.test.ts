import { afterEach, beforeEach, describe, expect, test } from "bun:test";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { allInstances, createFile, createInstance, readRobloxFile, writeBinary } from "../../src/rbxm/index.ts";
import { openHeadless } from "../support/headless.ts";
import { startHub, until } from "../support/hub.ts";

let hub;
let windows;
beforeEach(async () => {
  hub = await startHub();
  windows = [];
});
afterEach(async () => {
  await Promise.all(windows.map((window) => window.stop("SIGKILL")));
  await hub.close();
});

const namesIn = (path) => allInstances(readRobloxFile(readFileSync(path)).roots).map(({ name }) => name);
const adding = (name) => `Instance.new("Folder", workspace).Name = "${name}"`;

function writePlace(path, name) {
  writeFileSync(
    path,
    writeBinary(createFile([createInstance("Workspace", "Workspace", {}, [createInstance("Folder", name)])])),
  );
  return path;
}

async function open(args, options = {}) {
  windows.push(await openHeadless(hub, args, options));
  return windows.at(-1);
}

function runScript(source, ...args) {
  writeFileSync(join(hub.project, "job.luau"), source);
  return hub.cli(["headless", "--run", "job.luau", ...args]);
}

describe("a save never replaces work that the window has not seen", () => {
  test("with no path it goes to the window's own file, and keeps the one before", async () => {
    const path = writePlace(join(hub.project, "game.rbxl"), "Old");
    const window = await open(["game.rbxl"]);
    await window.run(adding("Mine"));
    const saved = await window.call("save_place");
    expect(saved.output_path).toBe(path);
    expect(namesIn(path)).toEqual(["Workspace", "Old", "Mine"]);
    expect(namesIn(saved.backup)).toEqual(["Workspace", "Old"]);
    await window.run(adding("More"));
    await window.call("save_place");
    expect(namesIn(path)).toContain("More");
  });

  test("a file that was pulled meanwhile is a conflict, until force", async () => {
    const path = writePlace(join(hub.project, "game.rbxl"), "Old");
    const window = await open(["game.rbxl"]);
    await window.run(adding("Mine"));
    writePlace(path, "Theirs");
    const { error } = await window.fail("save_place", { output_path: "game.rbxl", overwrite: true });
    expect(error).toMatchObject({ code: "conflict", hint: expect.stringContaining("force") });
    expect(namesIn(path)).toContain("Theirs");
    const { backup } = await window.call("save_place", { force: true });
    expect([namesIn(path), namesIn(backup)]).toEqual([
      ["Workspace", "Old", "Mine"],
      ["Workspace", "Theirs"],
    ]);
    for (let more = 0; more < 7; more++) {
      await window.run(adding("More"));
      await window.call("save_place");
    }
    expect(existsSync(backup)).toBe(true);
    expect(readdirSync(join(hub.home, "place-backups"))).toHaveLength(6);
  });

  test("of two windows that save one file at once, one is refused", async () => {
    const path = writePlace(join(hub.project, "game.rbxl"), "Old");
    const pair = [await open(["game.rbxl"]), await open(["game.rbxl"])];
    await Promise.all(pair.map((window) => window.run(adding(window.id))));
    const outcomes = await Promise.allSettled(
      pair.map((window) => window.call("save_place", { output_path: path, overwrite: true })),
    );
    const winners = pair.filter((_, index) => outcomes[index].status === "fulfilled");
    expect(namesIn(path)).toEqual(["Workspace", "Old", ...winners.map(({ id }) => id)]);
    expect(winners).toHaveLength(1);
  });

  test("--save replaces its own input with --overwrite, and another place only with --force", async () => {
    const [own, other] = ["own", "other"].map((name) => writePlace(join(hub.project, `${name}.rbxl`), name));
    expect(await runScript(adding("New"), own, "--save", other, "--overwrite")).toMatchObject({ code: 1 });
    expect(namesIn(other)).toEqual(["Workspace", "other"]);
    expect(await runScript(adding("New"), own, "--save", other, "--force")).toMatchObject({ code: 0 });
    expect(await runScript(adding("New"), own, "--save", own, "--overwrite")).toMatchObject({ code: 0 });
    expect([namesIn(own), namesIn(other)]).toEqual(Array(2).fill(["Workspace", "own", "New"]));
  });
});

test("a caller is not sent to another checkout's file unless it names the window", async () => {
  const [x, y] = ["x", "y"].map((name) => join(hub.project, name));
  for (const folder of [x, y]) {
    mkdirSync(join(folder, ".git"), { recursive: true });
    writePlace(join(folder, "game.rbxl"), "Old");
  }
  const from = (folder) => ({ headers: { "x-rbx-project": folder } });
  const inY = await open(["game.rbxl"], { cwd: y });
  expect((await hub.fail("run_code", { code: adding("X") }, from(x))).error).toMatchObject({
    code: "no_window",
    hint: expect.stringContaining(join(y, "game.rbxl")),
  });
  expect((await hub.call("get_connected_instances")).instances).toMatchObject([{ file: join(y, "game.rbxl") }]);
  await inY.call("get_studio_mode", {}, from(x));
  const inX = await open(["game.rbxl"], { cwd: x });
  const reached = async (folder) =>
    (await hub.request("get_studio_mode", {}, from(folder))).headers.get("x-rbx-window");
  expect([await reached(x), await reached(y)]).toEqual([inX.id, inY.id]);
});

describe.skipIf(process.platform === "win32")("unsaved edits", () => {
  const hasRecovery = (folder) => existsSync(folder) && readdirSync(folder).some((name) => name.endsWith(".rbxl"));

  test("survive SIGKILL, and doctor and the next open offer them", async () => {
    const path = writePlace(join(hub.project, "game.rbxl"), "Old");
    const killed = await open(["game.rbxl"]);
    await killed.run(adding("Unsaved"));
    await until(() => hasRecovery(join(hub.home, "recovery")));
    await killed.stop("SIGKILL");
    expect((await hub.cli(["doctor"])).stdout).toMatch(/Unsaved edits.*game\.rbxl/);
    expect((await runScript("", "game.rbxl")).stderr).toContain("Add --recover");
    await (await open(["game.rbxl", "--recover"])).call("save_place");
    expect(namesIn(path)).toEqual(["Workspace", "Old", "Unsaved"]);
    expect(readdirSync(join(hub.home, "recovery"))).toEqual([]);
  });

  test("go beside the place when the config folder takes no files, which blocks no save", async () => {
    const path = writePlace(join(hub.project, "game.rbxl"), "Old");
    for (const name of ["recovery", "place-backups"]) writeFileSync(join(hub.home, name), "");
    const window = await open(["game.rbxl"]);
    await window.run(adding("Unsaved"));
    await until(() => hasRecovery(join(hub.project, ".rbx-studio-mcp", "recovery")));
    expect(namesIn((await window.call("save_place")).backup)).toEqual(["Workspace", "Old"]);
    expect(namesIn(path)).toContain("Unsaved");
  });

  test("are written at a signal, even while a script holds the engine", async () => {
    const window = await open([]);
    await window.run(`${adding("Unsaved")} game.ScriptContext:SetTimeout(1e6)`);
    await window.run(
      `task.delay(0, function() print("spinning") while true do pcall(function() while true do end end) end end)`,
    );
    await until(() => window.output().includes("spinning"));
    expect(namesIn(/Unsaved edits are in (.*)/.exec(await window.stop())[1])).toContain("Unsaved");
  });
});

test("the result of a save names what the file lacks", async () => {
  const window = await open([]);
  await window.run(`local ghost = Instance.new("Part", workspace) ghost.Name, ghost.Archivable = "Ghost", false
    local link = Instance.new("ObjectValue", workspace) link.Name, link.Value = "Link", ghost`);
  expect((await window.call("save_place", { output_path: "out.rbxl" })).note).toMatch(
    /Archivable.*Workspace\.Ghost.*Value of Workspace\.Link/,
  );
  await window.run(`Instance.new("Model", workspace) workspace.Link.Parent, workspace.Ghost.Parent = workspace.Model, workspace.Model
    local far = Instance.new("ObjectValue", workspace.Model) far.Name, far.Value = "Far", workspace.Baseplate`);
  const { note } = await window.call("export_rbxm", { instance_paths: ["Workspace.Model"], output_path: "out.rbxm" });
  expect(note).toMatch(/Model\.Ghost.*Value of game\.Workspace\.Model\.Far \(was game\.Workspace\.Baseplate\)/);
});

describe("--run --save waits for the threads of modules", () => {
  const viaModule = (work) =>
    `local module = Instance.new("ModuleScript") module.Source = [[${work} return 0]] require(module)`;
  const parts = `for _ = 1, 10 do task.wait(0.02) Instance.new("Part", workspace) end`;

  test.each([
    ["a thread", `task.spawn(function() ${parts} end)`],
    [
      "a handler of frames",
      `local made, link = 0 link = game.RunService.Heartbeat:Connect(function() Instance.new("Part", workspace) made += 1 if made == 10 then link:Disconnect() end end)`,
    ],
  ])("and saves all the work of %s", async (_, work) => {
    expect(await runScript(viaModule(work), "--save", "out.rbxl")).toMatchObject({ code: 0 });
    expect(namesIn(join(hub.project, "out.rbxl")).filter((name) => name === "Part")).toHaveLength(10);
  });

  test.each([
    ["fails late", `task.spawn(function() ${parts} error("late") end)`, "late"],
    ["outlasts the timeout", "task.spawn(function() while task.wait() do end end)", "had not ended"],
  ])("and saves nothing if one %s", async (_, work, said) => {
    expect(await runScript(viaModule(work), "--save", "out.rbxl", "--timeout", "5")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(said),
    });
    expect(existsSync(join(hub.project, "out.rbxl"))).toBe(false);
  });
});
