import { describe, expect, test } from "bun:test";
import {
  createFile,
  createInstance,
  decodeAttributes,
  readRobloxFile,
  writeBinary,
  writeXml,
} from "../../src/rbxm/index.ts";
import { describeFile, hasOracle } from "../support/oracle.ts";
import {
  binaryOf,
  chunk,
  classChunk,
  counted,
  failureOf,
  fileOf,
  itemOf,
  parentsChunk,
  propertyChunk,
  u32,
  xmlOf,
} from "./samples.ts";

const value = (type, held) => ({ type, value: held });
const saved = (file) => readRobloxFile(writeBinary(file)).roots;
const column = (instances, name) => instances.map(({ properties }) => properties[name]?.value);
const xmlText = (file) => Buffer.from(writeXml(file)).toString();

describe("a binary type that we do not know", () => {
  const open = () =>
    readRobloxFile(
      binaryOf(
        classChunk("Gizmo", [0, 1]),
        propertyChunk("Name", 1, counted("First"), counted("Second")),
        propertyChunk("Spin", 0x7e, [1, 2, 3, 4]),
        parentsChunk([0, 1], [-1, -1]),
      ),
    );

  test("stays with its instances when they are renamed and reordered", () => {
    const file = open();
    file.roots.reverse()[0].name = "Renamed";
    const roots = saved(file);
    expect(roots.map(({ name }) => name)).toEqual(["Renamed", "First"]);
    const stored = { typeId: 0x7e, count: 2, bytes: new Uint8Array([1, 2, 3, 4]) };
    expect(column(roots, "Spin")).toEqual([1, 0].map((index) => ({ column: stored, index })));
  });

  test.each([
    ["added", (roots) => roots.push(createInstance("Gizmo", "Third"))],
    ["removed", (roots) => roots.pop()],
    ["replaced by a copy", (roots) => roots.splice(1, 1, { ...roots[0] })],
  ])("is refused by name once an instance is %s", (_change, change) => {
    const file = open();
    change(file.roots);
    expect(() => writeBinary(file)).toThrow("Gizmo.Spin of First");
  });

  test("is refused by name in XML", () => {
    expect(failureOf(() => writeXml(open()))).toMatchObject({
      message: "The XML form cannot hold Gizmo.Spin of First: its binary type (id 126) is not known.",
      hint: "Save it as binary (.rbxl or .rbxm).",
    });
  });
});

describe("what only one form can hold", () => {
  test("an unknown chunk", () => {
    const file = readRobloxFile(binaryOf(chunk("NEWS", "fresh"), parentsChunk([], [])));
    expect(readRobloxFile(writeBinary(file)).unknownChunks).toEqual([
      { name: "NEWS", bytes: new TextEncoder().encode("fresh") },
    ]);
    expect(() => writeXml(file)).toThrow('chunk "NEWS"');
  });

  test.each([
    '<Gadget name="Odd" unit="a&amp;b">x<Part>1 &lt; 2</Part></Gadget>',
    '<Vector3 name="Odd"><X>1</X><Y>2</Y><Z>3</Z><W>4</W></Vector3>',
  ])("the XML value %s", (element) => {
    const file = readRobloxFile(xmlOf(itemOf("Folder", element)));
    expect(xmlText(file)).toContain(element);
    expect(() => writeBinary(file)).toThrow("Folder.Odd");
  });

  test("an unknown XML element", () => {
    const file = readRobloxFile(xmlOf('<Notes by="me">hello</Notes>'));
    expect(xmlText(file)).toContain('<Notes by="me">hello</Notes>');
    expect(() => writeBinary(file)).toThrow("<Notes>");
  });

  test.each([
    ["Source", value("String", new Uint8Array([0xff, 0x41]))],
    ["Compiled", value("Bytecode", new Uint8Array([6, 3]))],
  ])("bytes in a script's %s", (name, held) => {
    const file = fileOf("Script", { [name]: held });
    expect(saved(file)[0].properties[name]).toEqual(held);
    expect(() => writeXml(file)).toThrow(`Script.${name} of Script0`);
  });

  test("a name that is not UTF-8, until it is changed", () => {
    const name = propertyChunk("Name", 1, u32(2), [0x41, 0xff]);
    const file = readRobloxFile(binaryOf(classChunk("Folder", [0]), name, parentsChunk([0], [-1])));
    expect(column(saved(file), "Name")).toEqual([new Uint8Array([0x41, 0xff])]);
    expect(() => writeXml(file)).toThrow("Folder.Name");
    file.roots[0].name = "Plain";
    expect(saved(file)[0].name).toBe("Plain");
  });

  test("an attribute of an unknown type is named, and its bytes are saved", () => {
    const blob = new Uint8Array(Buffer.concat([u32(1), counted("Odd"), Buffer.from([0xf0, 1, 2])]));
    expect(() => decodeAttributes(blob)).toThrow('"Odd"');
    const file = readRobloxFile(writeXml(fileOf("Folder", { AttributesSerialize: value("String", blob) })));
    expect(column(saved(file), "AttributesSerialize")).toEqual([blob]);
  });
});

describe("instances of one class with different properties", () => {
  test("the gaps take the class's defaults", () => {
    const roots = saved(fileOf("Part", { CanCollide: value("Bool", false), size: value("Vector3", [1, 1, 1]) }, {}));
    expect(column(roots, "CanCollide")).toEqual([false, true]);
    expect(column(roots, "size")[1]).toEqual([4, Math.fround(1.2), 2]);
  });

  test("a property newer than the table takes its usual setting, or else nothing", () => {
    const usual = { Shiny: value("Bool", true) };
    const roots = saved(
      fileOf("Part", { ...usual, Mass2: value("Float32", 9), Note: value("String", "mine") }, usual, {}),
    );
    expect(roots[2].properties).toEqual({ ...usual, Mass2: value("Float32", 0), Note: value("String", "") });
  });

  test("two spellings of a property become one", () => {
    const roots = saved(
      fileOf(
        "Part",
        { Color: value("Color3", [1, 0, 0]) },
        { Color3uint8: value("Color3uint8", [0, 9, 0]) },
        { BrickColor: value("BrickColor", 1010) },
      ),
    );
    expect(roots.map(({ properties }) => properties)).toEqual(
      ["ff0000", "000900", "0000ff"].map((hex) => ({
        Color3uint8: value("Color3uint8", [...Uint8Array.fromHex(hex)]),
      })),
    );
  });

  test("an older property is not overridden by its successor's default", () => {
    const sounds = saved(
      fileOf(
        "Sound",
        { SoundId: value("String", "rbxassetid://1") },
        { AudioContent: value("Content", "rbxassetid://2") },
      ),
    );
    expect(column(sounds, "AudioContent")).toEqual(["rbxassetid://1", "rbxassetid://2"]);
    expect(column(sounds, "SoundId")).toEqual([undefined, undefined]);
    const labels = saved(fileOf("TextLabel", { Font: value("Enum", 4) }, {}));
    expect(column(labels, "FontFace")).toMatchObject([
      { family: "rbxasset://fonts/families/SourceSansPro.json", weight: 700 },
      { family: "rbxasset://fonts/families/LegacyArial.json", weight: 400 },
    ]);
  });

  test("tags may be a string on one and a shared string on another", () => {
    const file = fileOf(
      "Folder",
      { Tags: value("SharedString", Buffer.from("A\0B")) },
      { Tags: value("String", "C") },
      {},
    );
    expect(column(saved(file), "Tags")).toEqual(["A\0B", "C", ""]);
  });

  test("types that cannot be reconciled are refused by name", () => {
    const file = fileOf("Gizmo", { Odd: value("Bool", true) }, { Odd: value("Vector2", [1, 2]) });
    expect(() => writeBinary(file)).toThrow("Gizmo.Odd of Gizmo1: it is a Vector2 here and a Bool elsewhere");
  });
});

describe.each([
  ["binary", writeBinary],
  ["XML", writeXml],
])("in the %s form", (_form, write) => {
  test("a reference to an instance outside the file becomes empty", () => {
    const file = fileOf("ObjectValue", { Value: value("Ref", createInstance("Part", "Elsewhere")) });
    expect(column(readRobloxFile(write(file)).roots, "Value")).toEqual([null]);
  });

  test("instances from two files keep their own references and shared strings, although their ids clash", () => {
    const open = (base64) => {
      const item = itemOf("Gizmo", '<Ref name="Self">A</Ref><SharedString name="Data">key</SharedString>');
      return readRobloxFile(
        write(
          readRobloxFile(
            xmlOf(`${item}<SharedStrings><SharedString md5="key">${base64}</SharedString></SharedStrings>`),
          ),
        ),
      );
    };
    const { roots } = readRobloxFile(write(createFile([...open("AQ==").roots, ...open("Ag==").roots])));
    expect(column(roots, "Self").map((target) => roots.indexOf(target))).toEqual([0, 1]);
    expect(column(roots, "Data")).toEqual([new Uint8Array([1]), new Uint8Array([2])]);
  });

  test("properties named like JavaScript's own are ordinary", () => {
    const names = ["__proto__", "constructor", "toString"];
    const file = fileOf(
      "constructor",
      ...[1, 2].map((held) => Object.fromEntries(names.map((name) => [name, value("Int32", held)]))),
    );
    for (const name of names) expect(column(readRobloxFile(write(file)).roots, name)).toEqual([1, 2]);
  });

  test.skipIf(!hasOracle)("rbx-dom reads a script's text exactly", () => {
    const source = '  local a = b[c[1]]>2\r\n\tprint("<&> é \u{1F600}")\r\n';
    for (const text of [source, source.replaceAll("\r", "")]) {
      const [{ properties }] = describeFile(write(fileOf("Script", { Source: value("String", text) })));
      expect(properties.Source).toEqual({ String: text });
    }
  });
});

test("an XML file whose opening holds > in a comment or an attribute opens again after a save", () => {
  const item = '<Item class="Folder" referent="0"><Properties><string name="Name">A</string></Properties></Item>';
  for (const opening of ['<roblox note="a>b" version="4">', '<!-- <roblox> --><roblox version="4">']) {
    const saved = writeXml(readRobloxFile(Buffer.from(`${opening}\n  ${item}\n</roblox>`)));
    expect(readRobloxFile(Buffer.from(saved)).roots.map(({ name }) => name)).toEqual(["A"]);
  }
});

test("a BrickColor number past 31 bits survives XML", () => {
  const part = createInstance("SpawnLocation", "Spawn", { TeamColor: { type: "BrickColor", value: 2_152_495_477 } });
  const reopened = readRobloxFile(writeBinary(readRobloxFile(Buffer.from(writeXml(createFile([part]))))));
  expect(reopened.roots[0].properties.TeamColor).toMatchObject({ type: "BrickColor", value: 2_152_495_477 });
});
