import { beforeAll, expect, test } from "bun:test";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { createFile, writeBinary } from "../../src/rbxm/index.ts";
import { textOf } from "../support/hub.ts";
import { useHub } from "../support/place.ts";
import { servicesOf } from "./places.ts";

const SERVER = `local Shared = game:GetService("ReplicatedStorage"):WaitForChild("Shared")
local Prices = require(Shared.Prices)
local store = game:GetService("DataStoreService"):GetDataStore("Coins")
local buy = Instance.new("RemoteEvent")
buy.Name = "Buy"
buy.Parent = Shared
buy.OnServerEvent:Connect(function(player, item)
	player:SetAttribute("Spent", Prices.of(item))
end)
for _, lava in game:GetService("CollectionService"):GetTagged("Lava") do lava:Destroy() end
`;
const CLIENT = `local Prices = require("@game/ReplicatedStorage/Shared/Prices")
local remote = game.ReplicatedStorage.Shared:WaitForChild("Buy")
remote:FireServer(Prices.of("Sword"))
`;
const GAME = {
  "Workspace.Door": "Part",
  "Workspace.Coins": "Folder",
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`Workspace.Coins.Coin${n}`, "Part"])),
  "Workspace.Guard": "Model",
  "Workspace.Guard.Humanoid": "Humanoid",
  "Workspace.Guard.LeftArm": "Part",
  "ReplicatedStorage.Shared": "Folder",
  "ReplicatedStorage.Shared.Prices": [
    "ModuleScript",
    "local Prices = {}\nfunction Prices.of(item)\n\treturn #item\nend\nreturn Prices\n",
  ],
  "ServerScriptService.Shop": ["Script", SERVER],
  "StarterGui.Hud": "ScreenGui",
  "StarterGui.Hud.Buyer": ["LocalScript", CLIENT],
};
const ODD = {
  "ServerStorage.Newer": ["ModuleScript", "local continue = 1\nreturn continue"],
  "ServerStorage.Broken": ["ModuleScript", "print(1)\nlocal = 2"],
  "ServerStorage.Long": ["ModuleScript", `return "${"abcdefghij".repeat(3_000)}"\n-- end`],
};

const rig = useHub();
let studio;
let client;
const write = async (name: string, entries): Promise<string> => {
  const file = join(rig.hub.project, name);
  await Bun.write(file, writeBinary(createFile(servicesOf(entries))));
  return file;
};
beforeAll(async () => {
  studio = await rig.open({ file: await write("odd.rbxl", { ...GAME, ...ODD }) });
  client = await rig.hub.mcp();
});
const said = async (name: string, input = {}): Promise<string> =>
  textOf(await client.callTool({ name, arguments: input }));
const uses = async (query): Promise<string[]> =>
  (await studio.call("find_references", query)).references.map(
    ({ path, line, use }) => `${path.split(".").pop()}:${line} ${use}`,
  );

test("describe_place names the entry points, modules, remotes, data, tags, screens and settings", async () => {
  await studio.run('workspace.Door:AddTag("Lava") workspace.Gravity = 50');
  const text = await said("describe_place");
  for (const line of [
    "ServerScriptService.Shop (server, 10 lines)",
    "ReplicatedStorage.Shared.Prices (required by 2, 5 lines)",
    "Buy (made at run time by Shop): Buyer → server Shop",
    'DataStore "Coins": Shop',
    "Lava ×1: Shop",
    "StarterGui.Hud (1 instance)",
    "Workspace.Gravity = 50",
  ]) {
    expect(text.split("\n")).toContain(line);
  }
});

test("find_references follows aliases, WaitForChild and string requires", async () => {
  const path = "ReplicatedStorage.Shared.Prices";
  expect((await uses({ path })).sort()).toEqual([
    "Buyer:1 requires",
    "Buyer:3 reads",
    "Shop:2 requires",
    "Shop:8 reads",
  ]);
  expect((await uses({ path, member: "of" })).sort()).toEqual(["Buyer:3 reads", "Prices:2 defines", "Shop:8 reads"]);
  expect((await uses({ remote: "Buy" })).sort()).toEqual(["Buyer:3 fires", "Shop:7 handles"]);
  expect(await uses({ tag: "Lava" })).toEqual(["Shop:10 lists"]);
  expect(await uses({ attribute: "Spent" })).toEqual(["Shop:8 writes"]);
  expect(await said("find_references", { remote: "Byu" })).toContain("Did you mean Buy?");
  expect((await studio.fail("find_references", {})).error.code).toBe("invalid_argument");
});

test("a script that only the parser refuses is unchecked, and one that does not compile is an error", async () => {
  const { findings, unchecked, scripts } = await studio.call("check_scripts");
  expect(scripts).toBe(6);
  expect(unchecked.map(({ path }) => path)).toEqual(["game.ServerStorage.Newer"]);
  expect(findings).toMatchObject([{ path: "game.ServerStorage.Broken", line: 2, severity: "error", rule: "syntax" }]);
  expect(await studio.call("check_scripts", { root: "StarterGui" })).toMatchObject({
    scripts: 1,
    errors: 0,
    unchecked: [],
  });
  expect((await studio.fail("check_scripts", { paths: ["Workspace.Dor"] })).error.hint).toContain("Door");
});

test("an edit returns the findings that it introduced, and only those", async () => {
  const path = "ServerScriptService.Paint";
  const source = "prnt(1)\nworkspace.Door.Ancored = true\nworkspace.Coins.Coin1.Material = Enum.Material.Neno\n";
  const text = await said("edit_scripts", { edits: [{ path, className: "Script", source }] });
  for (const likely of ["print", "Anchored", "Neon"]) expect(text).toContain(`Did you mean ${likely}?`);
  const { warnings } = await studio.call("edit_scripts", {
    edits: [{ path, oldText: "prnt(1)", newText: "\nprnt(1) print(workspace.Coins.Coin7)" }],
  });
  expect(warnings).toMatchObject([{ line: 2, rule: "missing-child" }]);
  expect((await studio.call("check_scripts", { paths: [path] })).errors).toBe(4);
  await studio.call("edit_instances", { steps: [{ action: "delete", path }] });
});

test.each([
  [{ action: "rename", path: "ReplicatedStorage.Shared.Prices", name: "Costs" }, ["Buyer:1", "Shop:2"]],
  [{ action: "move", path: "ReplicatedStorage.Shared", parent: "Workspace" }, ["Buyer:1,2", "Shop:1"]],
  [{ action: "delete", path: "ReplicatedStorage.Shared.Prices" }, ["Buyer:1", "Shop:2"]],
  [{ action: "rename", path: "StarterGui.Hud", name: "Screen" }, []],
])("%j names the scripts that it breaks", async (step, expected) => {
  const { brokenReferences = [] } = await studio.call("edit_instances", { steps: [step] });
  await studio.call("undo");
  expect(brokenReferences.map(({ path, lines }) => `${path.split(".").pop()}:${lines}`).sort()).toEqual(expected);
});

test("replace edits every script that has the text as one step, and a dry run edits none", async () => {
  const replace = { oldText: "Prices.of", newText: "Prices.costOf" };
  const count = async () => (await studio.call("search_scripts", { query: "costOf" })).matches.length;
  const dry = await studio.call("edit_scripts", { replace, dryRun: true });
  expect([dry.scripts.length, dry.undoable, await count()]).toEqual([3, false, 0]);
  const real = await studio.call("edit_scripts", { replace });
  expect(real.scripts.map(({ diff }) => diff)).toEqual(dry.scripts.map(({ diff }) => diff));
  expect(await count()).toBe(3);
  await studio.call("undo");
  expect(await count()).toBe(0);
  const misspelt = await studio.call("edit_scripts", {
    replace: { oldText: "Destroy", newText: "Destory" },
    dryRun: true,
  });
  expect(misspelt.warnings).toMatchObject([{ line: 10, fix: "Did you mean Destroy?" }]);
  expect((await studio.fail("edit_scripts", { replace: { ...replace, root: "Workspace" } })).error.code).toBe(
    "not_found",
  );
  expect((await studio.fail("edit_scripts", {})).error.code).toBe("invalid_argument");
});

test("an edit of a module warns of the callers that it leaves behind", async () => {
  const edits = [{ path: "ReplicatedStorage.Shared.Prices", oldText: "Prices.of", newText: "Prices.costOf" }];
  const { warnings } = await studio.call("edit_scripts", { edits, dryRun: true });
  expect(warnings.map(({ path, line, message }) => `${path}:${line} ${message}`).sort()).toEqual([
    "game.ServerScriptService.Shop:8 Prices has no of.",
    "game.StarterGui.Hud.Buyer:3 Prices has no of.",
  ]);
});

test("oldText on a path that leads nowhere is told so", async () => {
  const { error } = await studio.fail("edit_scripts", {
    edits: [{ path: "ServerScriptService.Shp", oldText: "a", newText: "b" }],
  });
  expect(error.message).not.toContain("className");
  expect(error.hint).toContain("Shop");
});

test("read_script outlines several scripts, and reads on inside a long line", async () => {
  const outline = await said("read_script", {
    paths: ["ReplicatedStorage.Shared.Prices", "ServerScriptService.Shop"],
    outline: true,
  });
  expect(outline.split("\n").filter((line) => line.includes("\t"))).toEqual([
    "2-4\tPrices.of(item)",
    "7-9\tOnServerEvent:Connect function(player, item)",
  ]);
  const path = "ServerStorage.Long";
  const [, first, notice] = (await said("read_script", { path })).split("\n");
  const startColumn = Number(/startLine 1 and startColumn (\d+)/.exec(notice)[1]);
  const [, second, last] = (await said("read_script", { path, startColumn })).split("\n");
  expect(`${first.slice(2)}${second.slice(2)}\n${last.slice(2)}`).toBe(ODD[path][1]);
});

test("the tree folds repeats and rigs for a model, says how to open them, and is whole over REST", async () => {
  const text = await said("get_instance_tree");
  expect(text).toContain('"more":5,"lastName":"Coin6"');
  expect(text).not.toMatch(/Coin3|LeftArm/);
  expect(await said("get_instance_tree", { rootPath: "Workspace.Coins", maxDepth: 1 })).toContain("Coin3");
  expect(await said("get_instance_tree", { rootPath: "Workspace.Guard" })).toContain("LeftArm");
  expect(JSON.stringify(await studio.call("get_instance_tree"))).toMatch(/Coin3.*LeftArm/);
});

test("get_api has datatypes, libraries and globals, and a class's own members first", async () => {
  const api = (name: string) => rig.hub.call("get_api", { name });
  expect((await api("CFrame")).functions).toContain("new(pos: Vector3): CFrame");
  expect((await api("task")).functions).toContain("wait(duration: number = 0): number");
  expect((await api("wait")).functions).toEqual([expect.stringContaining("[deprecated, use task.wait]")]);
  expect((await api("Humanoid:TakeDamage")).methods).toHaveLength(1);
  const prompt = JSON.parse(await said("get_api", { name: "ProximityPrompt" }));
  expect(prompt.methods).toEqual(["InputHoldBegin()", "InputHoldEnd()"]);
  expect(prompt.fromInstance).toContain("WaitForChild");
  expect((await api("ProximityPrompt")).methods.length).toBeGreaterThan(30);
});

test.skipIf(process.platform === "win32")(
  "luau-lsp on the caller's PATH adds its type errors, and the report says whether it ran",
  async () => {
    const folder = join(rig.hub.project, "tools");
    const standIn = join(folder, "luau-lsp");
    const report = async (script: string) => {
      await Bun.write(standIn, `#!/bin/sh\nPATH=/usr/bin:/bin\n${script}\n`);
      chmodSync(standIn, 0o755);
      return studio.call("check_scripts", { root: "StarterGui" }, { headers: { "x-rbx-path": folder } });
    };
    const ran = await report(`for last; do :; done
for file in "$last"/*; do grep -q FireServer "$file" || continue
echo "$file [game/StarterGui/Hud/Buyer]:3:1-5: (W0) TypeError: Type 'string' could not be converted into 'number'"
echo "$file:2:1-5: (W0) TypeError: Unknown global 'game'"; done`);
    expect(ran.typeChecker).toStartWith("luau-lsp ran");
    expect(ran.findings).toMatchObject([{ path: "game.StarterGui.Hud.Buyer", line: 3, rule: "luau-lsp" }]);
    expect((await report("echo broken >&2; exit 2")).typeChecker).toBe(
      "Types were not checked: luau-lsp failed: broken",
    );
    const without = await studio.call(
      "check_scripts",
      { root: "StarterGui" },
      { headers: { "x-rbx-path": rig.hub.project } },
    );
    expect(without.typeChecker).toContain("not on PATH");
  },
);

test("check FILE exits with 1 only on an error", async () => {
  const clean = await rig.hub.cli(["check", await write("clean.rbxl", GAME)]);
  expect(clean).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Checked 3 scripts (18 lines): 0 errors, 0 warnings"),
  });
  const odd = await rig.hub.cli(["check", "odd.rbxl", "--json"]);
  expect(odd.code).toBe(1);
  expect(JSON.parse(odd.stdout)).toMatchObject({
    findings: [{ rule: "syntax", line: 2 }],
    unchecked: [{ path: "game.ServerStorage.Newer" }],
  });
  expect(await rig.hub.cli(["check", "none.rbxl"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("There is no file"),
  });
});
