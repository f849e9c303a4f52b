import { beforeAll, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { changeLines } from "../../src/contract/changes.ts";
import { describeFile, hasOracle, rbxDom } from "../support/oracle.ts";
import { useHub } from "../support/place.ts";

const rig = useHub();
let studio;
let original;
let scripts = 0;

const SCENE = `
  for _, side in { "Left", "Right" } do
    local folder = Instance.new("Folder", workspace) folder.Name = side
    for number = 1, 2 do
      local model = Instance.new("Model", folder)
      local parts = {}
      for index = 1, 3 do
        parts[index] = Instance.new("Part", model)
        parts[index].Position = Vector3.new(index, number, #side)
      end
      model.PrimaryPart = parts[1]
      model:SetAttribute("Number", number) model:AddTag("Built")
      local weld = Instance.new("Weld", parts[2]) weld.C0, weld.Part0, weld.Part1 = CFrame.new(1, 0, 0), parts[2], parts[3]
      local glue = Instance.new("WeldConstraint", parts[1]) glue.Part0, glue.Part1 = parts[1], parts[2]
      Instance.new("ObjectValue", model).Value = if number == 1 then workspace.Terrain else parts[3]
      Instance.new("Script", model).Source = "print(" .. number .. ")"
      Instance.new("Humanoid", model)
    end
  end
  workspace.Terrain:FillBlock(CFrame.new(0, -20, 0), Vector3.new(16, 8, 16), Enum.Material.Grass)`;

/** Each has `a` and `b`, two instances under the folder being edited, and a number `n`. */
const LOCAL_EDITS = [
  "a:Destroy()",
  "a.Parent = nil",
  "a:Clone().Parent = b",
  "a.Name = 'Name ' .. n % 3",
  "if a ~= b and not b:IsDescendantOf(a) then a.Parent = b end",
  "local group = Instance.new('Model', a.Parent) a.Parent = group",
  "a:ClearAllChildren()",
  "a:SetAttribute('Number', if n % 2 == 0 then Vector3.new(n, 0 / 0, 1) else nil)",
  "if a:HasTag('Built') then a:RemoveTag('Built') else a:AddTag('Built') end",
  "for _, each in of('Part') do each.Shape, each.Size, each.BrickColor = 'Ball', Vector3.one * (n + 1), BrickColor.Red() end",
  "for _, each in of('Model') do each:PivotTo(CFrame.new(n, 2, 3) * CFrame.Angles(0, n, 0)) end",
  "for _, each in of('Model') do each:ScaleTo(2) end",
  "for _, each in of('Part') do each.Position += Vector3.yAxis * n end",
  "for _, each in of('WeldConstraint') do each.Enabled = false end",
  "for _, each in of('ObjectValue') do each.Value = b end",
  "for _, each in of('Script') do each.Source ..= '\\n-- ' .. n each.Enabled = false end",
  "for _, each in of('Humanoid') do each.MaxHealth = n + 1 each.WalkSpeed = n end",
];
const WIDER_EDITS = [
  "workspace.Terrain:FillBall(Vector3.new(n, -20, 0), 6, if n % 2 == 0 then Enum.Material.Air else Enum.Material.Rock)",
  "workspace.Terrain:Clear()",
  "workspace.Terrain:SetMaterialColor(Enum.Material.Grass, Color3.fromRGB(n, 0, 0))",
  "game.Lighting.ClockTime = n % 24 workspace.Gravity = n workspace:SetAttribute('Seen', n)",
  "a.Parent = game:GetService('Teams')",
];
const TOOL_EDITS = [
  (path) => ["edit_instances", { steps: [{ action: "delete", path }] }],
  (path, n) => ["batch_apply", { path, attributes: { Tool: n }, addTags: ["Tooled"] }],
  (path, n) => [
    "edit_scripts",
    { edits: [{ path: `${path}.Made${n}_${++scripts}`, className: "ModuleScript", source: "return 1" }] },
  ],
];

const editsOf = (kinds) =>
  fc.array(fc.record({ edit: fc.constantFrom(...kinds), a: fc.nat(99), b: fc.nat(99), n: fc.nat(99) }), {
    minLength: 1,
    maxLength: 8,
    size: "max",
  });

async function apply(edits, folder) {
  for (const { edit, a, b, n } of edits) {
    await studio.run(`local all, n = ${folder}:GetDescendants(), ${n}
      if #all == 0 then return nil end
      local a, b = all[${a} % #all + 1], all[${b} % #all + 1]
      local function of(class) local found = ${folder}:QueryDescendants(class) return { found[${a} % math.max(#found, 1) + 1] } end
      ${typeof edit === "string" ? edit : "b:AddTag('Chosen')"}`);
    if (typeof edit === "string") continue;
    const { instances } = await studio.call("find_instances", { root: folder, tag: "Chosen" });
    if (instances.length > 0) await studio.call(...edit(instances.at(-1).path, n));
  }
}

const changesSince = async (since, root?) =>
  (await studio.call("diff_place", { since, root })).changes.flatMap(changeLines);

const asSingles = (held) =>
  JSON.stringify(held, (_, value) => (typeof value === "number" ? Math.fround(value) : value));

/**
 * The saved place as rbx-dom reads it, in no order, since what comes back goes last among its siblings. A reference is
 * its target's path and place. A file may spell out a default or leave it out.
 */
async function saved() {
  const output_path = join(rig.hub.project, "saved.rbxl");
  await studio.call("save_place", { output_path, overwrite: true, force: true });
  const all = describeFile(readFileSync(output_path));
  const { reflection } = rbxDom;
  const spelt = ({ path, className, properties }) => {
    const stated = Object.entries<object>(properties).filter(([name, value]) => {
      const isEmpty = ['{"Attributes":{}}', '{"Tags":[]}', '{"Ref":null}'].includes(JSON.stringify(value));
      return !isEmpty && asSingles(value) !== asSingles(reflection.defaultProperty(className, name));
    });
    const target = (key, value) => (key === "Ref" ? [all[value].path, all[value].properties.CFrame] : value);
    return `${path} ${className} ${JSON.stringify(stated.sort(), target)}`;
  };
  return all.map(spelt).sort();
}

beforeAll(async () => {
  studio = await rig.open();
  await studio.run(SCENE);
  // Services and settings that edits bring into the file are there from the start.
  await studio.run(`game:GetService("Teams"):SetAttribute("Used", true) game.Lighting.ClockTime = 9
    workspace.Terrain:SetMaterialColor(Enum.Material.Grass, Color3.new(0, 1, 0))`);
  await studio.call("create_checkpoint", { name: "start" });
  original = hasOracle && (await saved());
});

const SEEDED = { seed: Number(process.env.SEED ?? 20), numRuns: Number(process.env.RUNS ?? 12), endOnFailure: true };

test("after any edits, a restore leaves no difference, and rbx-dom reads the original place", async () => {
  const property = fc.asyncProperty(editsOf([...LOCAL_EDITS, ...WIDER_EDITS, ...TOOL_EDITS]), async (edits) => {
    await apply(edits, "workspace.Left");
    expect((await studio.call("restore_checkpoint", { name: "start" })).notRestored).toBeUndefined();
    expect(await changesSince("start")).toEqual([]);
    if (hasOracle) expect(await saved()).toEqual(original);
  });
  await fc.assert(property, SEEDED);
});

test("restoring one path leaves every other change", async () => {
  const property = fc.asyncProperty(editsOf(LOCAL_EDITS), editsOf(LOCAL_EDITS), async (left, right) => {
    await apply(right, "workspace.Right");
    const others = await changesSince("start");
    await apply(left, "workspace.Left");
    await studio.call("restore_checkpoint", { name: "start", paths: ["Workspace.Left"] });
    expect(await changesSince("start")).toEqual(others);
    await studio.call("restore_checkpoint", { name: "start" });
  });
  await fc.assert(property, { ...SEEDED, numRuns: SEEDED.numRuns / 2 });
});
