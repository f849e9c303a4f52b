import { describe, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PlaceFile } from "../../src/headless/files/place-file.ts";
import { runBatch } from "../../src/headless/session/batch.ts";
import { Saver } from "../../src/headless/session/saver.ts";
import { HeadlessWindow } from "../../src/headless/session/window.ts";
import { allInstances, createFile, createInstance, readRobloxFile, writeBinary } from "../../src/rbxm/index.ts";
import { classNames, findClass, propertiesOf } from "../../src/reflection/api.ts";
import { hasShared, shared, tempFolder } from "../support/hub.ts";
import { describeFile, differences, hasOracle } from "../support/oracle.ts";

const folder = tempFolder();
const onCrash = (problem) => expect(problem).toBeUndefined();

async function run(path, source, savePath = undefined) {
  const output = [];
  const options = { name: "Test", placeId: 0, onCrash, onOutput: ({ text }) => output.push(text) };
  const file = new PlaceFile(path);
  const { window, error } = await runBatch(
    { script: { name: "test", source }, play: false, waitsForAll: false, seconds: 600 },
    { ...options, services: file.services },
  );
  if (savePath && !error) await new Saver(window, file, { home: folder }).save(savePath, true);
  await window.close();
  return output;
}

/** Luau that defines `names`: the properties that plugins may use, by class. */
function propertyNames(classes, keep) {
  const usable = (property) => property.read !== "none" && property.name !== "Parent" && keep(property);
  const table = Object.fromEntries(
    classes.map((name) => [
      name,
      propertiesOf(name)
        .filter(usable)
        .map((each) => each.name),
    ]),
  );
  return `local names = game:GetService("HttpService"):JSONDecode([=[${JSON.stringify(table)}]=])`;
}

describe.skipIf(!hasShared || !hasOracle)("files saved by Studio", () => {
  const paths = hasShared
    ? [...new Bun.Glob("{models,places}/**/*.rbx{l,m,lx,mx}").scanSync(shared("roblox-files"))].sort()
    : [];

  test.each(paths)("%s has every value readable, and saves unchanged in both forms", async (path) => {
    const file = new PlaceFile(shared(join("roblox-files", path)));
    const output = [];
    const options = { name: "Test", placeId: 0, onCrash, onOutput: ({ text }) => output.push(text) };
    const window = await HeadlessWindow.open({ ...options, services: file.services });
    const classes = [...new Set(allInstances(file.services).map(({ className }) => className))];
    await window.edit.ask(
      "runScript",
      "read",
      `${propertyNames(classes, (property) => property.serialized)}
      for _, instance in game:GetDescendants() do
        instance:GetAttributes()
        for _, name in names[instance.ClassName] or {} do
          local ok, problem = pcall(function() return instance[name] end)
          if not ok and not string.find(problem, "needs Roblox Studio") then print(instance, name, problem) end
        end
      end`,
    );
    expect(output).toEqual([]);
    expect(window.revision).toBe(0);
    const original = describeFile(readFileSync(shared(join("roblox-files", path))));
    for (const form of ["", "x"]) {
      const saved = join(folder, `saved.rbx${file.isModel ? "m" : "l"}${form}`);
      await file.save((await window.snapshot()).roots, saved, { home: folder, force: true });
      // The binary form gives each instance of a class every property, so it may add defaults.
      const lost = differences(original, describeFile(readFileSync(saved))).filter(({ left }) => left !== undefined);
      expect(lost).toEqual([]);
    }
    await window.close();
  });

  test("an edit to an old file changes that value alone", async () => {
    const [path, saved] = [shared("roblox-files/places/baseplate-566/binary.rbxl"), join(folder, "edited.rbxl")];
    await run(
      path,
      `workspace.Baseplate.Texture.Texture = "rbxassetid://7" workspace.Baseplate.BrickColor = BrickColor.new("Really red")`,
      saved,
    );
    const changed = differences(describeFile(readFileSync(path)), describeFile(readFileSync(saved)));
    expect(changed.map(({ path, right }) => [path, right])).toEqual([
      ["Workspace.Baseplate", { Color3uint8: [255, 0, 0] }],
      ["Workspace.Baseplate.Texture", { Content: { Uri: "rbxassetid://7" } }],
    ]);
  });
});

test.each(["rbxl", "rbxlx"])("whatever can be set on any class reads back from a saved .%s", async (extension) => {
  const creatable = classNames().filter((name) => !findClass(name).notCreatable && !findClass(name).service);
  const names = propertyNames(
    creatable,
    ({ write, serialized, name }) => write !== "none" && serialized && !/^archivable$/i.test(name),
  );
  const report = `for _, instance in game.ServerStorage:GetChildren() do
      for _, name in names[instance.ClassName] do
        print(instance.ClassName, name, select(2, pcall(function() return instance[name] end)))
      end
    end`;
  const saved = join(folder, `all.${extension}`);
  const before = await run(
    undefined,
    `${names}
    local samples = {
      number = 3, string = "1", Vector3 = Vector3.new(1, 2, 3), Vector2 = Vector2.new(1, 2), CFrame = CFrame.new(1, 2, 3),
      Color3 = Color3.fromRGB(1, 2, 3), BrickColor = BrickColor.Red(), UDim = UDim.new(0.5, 2), UDim2 = UDim2.new(1, 2, 3, 4),
      Rect = Rect.new(1, 2, 3, 4), NumberRange = NumberRange.new(1, 2), NumberSequence = NumberSequence.new(1, 2),
      ColorSequence = ColorSequence.new(Color3.new(1, 0, 0)), Font = Font.fromName("Arial", "Bold"), Content = Content.fromAssetId(5),
      Faces = Faces.new(Enum.NormalId.Top), Axes = Axes.new(Enum.Axis.Y), Ray = Ray.new(Vector3.one, Vector3.xAxis), ["nil"] = workspace.Baseplate,
    }
    for className, list in names do
      local instance = Instance.new(className, game.ServerStorage)
      for _, name in list do
        pcall(function()
          local old = instance[name]
          instance[name] = if typeof(old) == "EnumItem" then old.EnumType:GetEnumItems()[1] elseif type(old) == "boolean" then not old else samples[typeof(old)]
        end)
      end
    end
    ${report}`,
    saved,
  );
  expect(before).toContain("Part Size 1, 2, 3");
  expect(before.filter((line) => line.includes("[engine]"))).toEqual([]);
  expect(await run(saved, `${names} ${report}`)).toEqual(before);
});

test("unknown classes, properties and references follow a clone, which gets no unique id of the original's", async () => {
  const inner = createInstance("Folder", "Inner");
  const odd = createInstance(
    "FromTheFuture",
    "Odd",
    {
      Flavour: { type: "Int32", value: 7 },
      Friend: { type: "Ref", value: inner },
      UniqueId: { type: "UniqueId", value: "1".repeat(32) },
    },
    [inner],
  );
  const [path, saved] = [join(folder, "odd.rbxm"), join(folder, "odd-saved.rbxm")];
  await Bun.write(path, writeBinary(createFile([odd])));
  expect(
    await run(path, "workspace.Odd:Clone().Parent = workspace workspace.CurrentCamera.FieldOfView = 5", saved),
  ).toEqual([]);
  const { roots } = readRobloxFile(readFileSync(saved));
  expect(roots.map(({ properties }) => properties.Flavour.value)).toEqual([7, 7]);
  expect(roots[1].properties.Friend.value).toBe(roots[1].children[0]);
  expect(roots.map(({ properties }) => properties.UniqueId.value)).toEqual(["1".repeat(32), "0".repeat(32)]);

  const refusal = await run(path, `Instance.new("Part", game.ServerStorage)`, saved).catch((error) => error.message);
  expect(refusal).toBe("A model file cannot hold ServerStorage.");
});

test("a decal's ColorMap is its texture, and is saved", async () => {
  const saved = join(folder, "decal.rbxl");
  await run(undefined, `Instance.new("Decal", workspace).ColorMap = "rbxassetid://7"`, saved);
  expect(await run(saved, "print(workspace.Decal.ColorMap, workspace.Decal.Texture)")).toEqual([
    "rbxassetid://7 rbxassetid://7",
  ]);
});

test("a weld is saved with the offset that its parts have by then", async () => {
  const saved = join(folder, "weld.rbxl");
  const source = `local weld = Instance.new("WeldConstraint", workspace)
    weld.Part0, weld.Part1 = workspace.Baseplate, workspace.SpawnLocation
    workspace.SpawnLocation.Position = Vector3.new(1, 2, 3)`;
  await run(undefined, source, saved);
  const weld = allInstances(readRobloxFile(readFileSync(saved)).roots).find(({ name }) => name === "WeldConstraint");
  expect(weld.properties.CFrame0.value.slice(0, 3)).toEqual([1, 10, 3]);
});

test("a file of more instances than a VM can hold is refused", async () => {
  const path = join(folder, "crowd.rbxm");
  await Bun.write(
    path,
    writeBinary(createFile(Array.from({ length: 1_000_001 }, () => createInstance("Folder", "F")))),
  );
  expect(() => new PlaceFile(path)).toThrow("more than 1,000,000 instances");
});

test("the deepest tree that a file may hold opens, clones and saves", async () => {
  let root = createInstance("Folder", "F");
  for (let depth = 1; depth < 9_990; depth++) root = createInstance("Folder", "F", {}, [root]);
  const path = join(folder, "deep.rbxm");
  await Bun.write(path, writeBinary(createFile([root])));
  expect(await run(path, "workspace.F:Clone().Parent = workspace workspace.F:Destroy()", path)).toEqual([]);
  expect(allInstances(readRobloxFile(readFileSync(path)).roots)).toHaveLength(9_990);
});
