import { describe, expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { dumpLines } from "../../src/compare/dump.ts";
import { compare, Describer, summarize, Tree } from "../../src/compare/index.ts";
import { changeLines } from "../../src/contract/changes.ts";
import {
  allInstances,
  createInstance,
  encodeAttributes,
  readRobloxFile,
  writeBinary,
  writeXml,
} from "../../src/rbxm/index.ts";
import { hasShared, shared } from "../support/hub.ts";
import { largePlace, savedDefaults } from "../support/large-place.ts";

function lines(before, after) {
  const comparison = compare(before, after);
  const describer = new Describer(comparison);
  return comparison.changes.flatMap((change) => changeLines(describer.describe(change)));
}
const dump = (roots) => [...dumpLines(new Tree(roots))];
const folder = (name, ...children) => createInstance("Folder", name, {}, children);
const place = (...children) => [createInstance("Workspace", "Workspace", {}, children)];
const part = (x, more = {}, name = "Part") =>
  createInstance("Part", name, { CFrame: { type: "CFrame", value: [x, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1] }, ...more });
const script = (source) => createInstance("Script", "Main", { Source: { type: "String", value: source } });
const house = (name = "House") => folder(name, part(1), part(2), script("print(1)"));

test("an added or removed model is one line, and unrelated models do not share their parts", () => {
  const shed = folder("Shed", part(1), part(7));
  expect(lines(place(house()), place(shed))).toEqual([
    "- game.Workspace.House (Folder and 3 inside)",
    "+ game.Workspace.Shed (Folder and 2 inside)",
  ]);
});

test("moves and renames are found without ids", () => {
  expect(lines(place(house()), place(house("My home")))).toEqual([
    '> game.Workspace["My home"] renamed from game.Workspace.House',
  ]);
  expect(lines(place(house()), place(folder("Town", house())))).toEqual([
    "+ game.Workspace.Town (Folder)",
    "> game.Workspace.Town.House moved from game.Workspace.House",
  ]);
});

test("among siblings of one name, order is no change and each edit is one line", () => {
  const parts = Array.from({ length: 2000 }, (_, x) => part(x));
  const edited = parts.with(7, part(7, { Transparency: { type: "Float32", value: Math.fround(0.1) } })).slice(1);
  expect(lines(place(...parts), place(...edited.reverse()))).toEqual([
    "- game.Workspace.Part[1] (Part)",
    "~ game.Workspace.Part[1993] Transparency: 0 → 0.1",
  ]);
  expect(dump(place(...parts.toReversed()))).toEqual(dump(place(...parts)));
});

test("attributes, tags, references and source show both sides", () => {
  const version = (speed, tags, at, source) => {
    const parts = [part(1, {}, "A"), part(2, {}, "B")];
    const attributes = encodeAttributes(new Map([["Speed", { type: "Float64", value: speed }]]));
    const properties = {
      AttributesSerialize: { type: "String", value: attributes },
      Tags: { type: "String", value: tags },
      PrimaryPart: { type: "Ref", value: parts[at] },
    };
    return [createInstance("Model", "Car", properties, [...parts, script(source)])];
  };
  const [before, after] = [version(1, "Old\0Kept", 0, "a\nb\n"), version(2, "Kept\0New", 1, "a\nc\n")];
  expect(lines(before, after)).toEqual([
    '~ Car tag "New" added',
    '~ Car tag "Old" removed',
    "~ Car attribute Speed: 1 → 2",
    "~ Car PrimaryPart: Car.A → Car.B",
    "~ Car.Main Source:",
    ...["@@ -1 +1 @@", " a", "-b", "+c"].map((line) => `    ${line}`),
  ]);
  expect(summarize(compare(before, after), 1)).toBe(
    "2 changed (1 script).\n~ Car: New, Old, Speed, PrimaryPart\nand 1 more",
  );
});

test("defaults, older spellings and empty services are no change", () => {
  const spelt = part(1, { ...savedDefaults("Part"), ...part(1).properties });
  const old = createInstance("Decal", "Sign", { Texture: { type: "String", value: "rbxassetid://1" } });
  const current = createInstance("Decal", "Sign", { TextureContent: { type: "Content", value: "rbxassetid://1" } });
  const [before, after] = [place(part(1), old), [...place(spelt, current), createInstance("Teams", "Teams")]];
  expect(lines(before, after)).toEqual([]);
  expect(dump(after)).toEqual(dump(before));
  expect(lines([...before, createInstance("Teams", "Teams", {}, [folder("Red")])], before)).toEqual([
    "- game.Teams.Red (Folder)",
  ]);
});

test("an id follows an instance that was moved, renamed and changed at once", () => {
  const [before, after] = [0, 1].map(() => readRobloxFile(largePlace(200)).roots);
  const moved = allInstances(after)
    .find(({ name }) => name === "Building2")
    .children.splice(5, 1)[0];
  Object.assign(moved, { name: "Loose" }).properties.Locked = { type: "Bool", value: true };
  after[0].children.push(moved);
  expect(lines(before, after)).toEqual([
    "> game.Workspace.Loose moved from game.Workspace.District0.Building2.Part5",
    "~ game.Workspace.Loose Locked: false → true",
  ]);
});

describe.skipIf(!hasShared)("files saved by Studio", () => {
  const files = ["models", "places"].flatMap((kind) => {
    const top = shared(`roblox-files/${kind}`);
    const names = hasShared ? readdirSync(top, { recursive: true, encoding: "utf8" }) : [];
    return names.filter((name) => /\.rbx[lm]x?$/.test(name)).map((name) => join(top, name));
  });

  test("each equals itself in the other form, and dumps the same", () => {
    expect(files.length).toBeGreaterThan(80);
    for (const path of files) {
      const file = readRobloxFile(readFileSync(path));
      const other = readRobloxFile(Buffer.from(path.endsWith("x") ? writeBinary(file) : writeXml(file))).roots;
      expect([path, lines(file.roots, other)]).toEqual([path, []]);
      expect(dump(other)).toEqual(dump(file.roots));
    }
  });
});
