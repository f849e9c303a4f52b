import { describe, expect, test } from "bun:test";
import { join } from "node:path";
import {
  allInstances,
  createFile,
  createInstance,
  FILE_LIMITS,
  readRobloxFile,
  readRobloxFileAt,
  writeBinary,
  writeXml,
} from "../../src/rbxm/index.ts";
import { PIECE_BYTES } from "../../src/rbxm/xml/read.ts";
import { tempFolder } from "../support/hub.ts";
import { largePlace } from "../support/large-place.ts";
import {
  binaryOf,
  chunk,
  classChunk,
  compressedChunk,
  contentOf,
  counted,
  failureOf,
  itemOf,
  parentsChunk,
  propertyChunk,
  u32,
  xmlOf,
} from "./samples.ts";

const refusal = (bytes) => failureOf(() => readRobloxFile(Buffer.from(bytes)));
const saying = (code, words) => ({ code, message: expect.stringContaining(words), hint: expect.stringMatching(/\w/) });
const oneFolder = (...chunks) => binaryOf(classChunk("Folder", [0]), ...chunks, parentsChunk([0], [-1]));
const inPart = (properties) => xmlOf(`\n${itemOf("Part", properties)}`);

test.each([
  ["empty", ""],
  ["an HTML page", "\ufeff\n<!DOCTYPE html><html><body>404</body></html>"],
  ["JSON", '{"errors": []}'],
  ["a Git LFS pointer", "version https://git-lfs.github.com/spec/v1\noid sha256:0"],
  ["a compressed archive", Bun.gzipSync("model")],
  ["an image", Buffer.from("89504e470d0a1a0a", "hex")],
  ["XML of another kind", '<?xml version="1.0"?><Error>AccessDenied</Error>'],
  ["UTF-16 text", Buffer.from('\ufeff<roblox version="4"></roblox>', "utf16le")],
  ["not a Roblox model or place", "print('hello')"],
  ["changed as if it were text", Buffer.from(oneFolder().toString("latin1").replaceAll("\r\n", "\n"), "latin1")],
  ["version 1 of Roblox's binary form", oneFolder().fill(1, 14, 15)],
  ["version 5 of Roblox's XML form", '<roblox version="5"></roblox>'],
  ["not UTF-8", Buffer.from(inPart('<string name="Name">é</string>').toString(), "latin1")],
  ["git conflict markers", inPart("\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n")],
  ["their own ancestor", binaryOf(classChunk("Folder", [0, 1]), parentsChunk([0, 1], [1, 0]))],
  ["two parents", binaryOf(classChunk("Folder", [0, 1]), parentsChunk([0, 1, 1], [-1, 0, -1]))],
  ["an instance that is missing", binaryOf(classChunk("Folder", [0]), parentsChunk([0], [9]))],
  ["used twice", binaryOf(classChunk("Folder", [0, 0]))],
  ["Folder.Data uses a shared string that is missing", oneFolder(propertyChunk("Data", 0x1c, u32(0)))],
  ['on line 2, Transparency has "0,5" where a number', inPart('<float name="Transparency">0,5</float>')],
  ['has "2147483648" where a whole number', inPart('<int name="RootPriority">2147483648</int>')],
  ["size lacks its <Z>", inPart('<Vector3 name="size"><X>1</X><Y>1</Y></Vector3>')],
  ["size has <X> twice", inPart('<Vector3 name="size"><X>2</X><X>1</X><Y>1</Y><Z>1</Z></Vector3>')],
  ['FontFace has "Arial" where elements', inPart('<Font name="FontFace">Arial</Font>')],
  ['has "rbxassetid://1" where elements', inPart('<Content name="MeshContent">rbxassetid://1</Content>')],
  ['"=======" comes before this tag', inPart('=======\n<bool name="Locked">true</bool>')],
  ['an attribute has a "<"', inPart('<bool name="Lock<ed">true</bool>')],
  ["where base64 is expected", inPart('<BinaryString name="Tags">!!</BinaryString>')],
  ["undefined entity", inPart('<string name="Name">&mine;</string>')],
  ['shared string "gone"', inPart('<SharedString name="Data">gone</SharedString>')],
  ["the referent of several items", xmlOf(itemOf("ObjectValue", '<Ref name="Value">A</Ref>').repeat(2))],
  ["nested too deeply", inPart(`<Odd name="Odd">${"<a>".repeat(100_000)}`)],
])("the refusal says: %s", (words, bytes) => {
  expect(refusal(bytes)).toEqual(saying("invalid_file", words));
});

test("an error's line number counts the repeated properties before it", () => {
  const lines = Buffer.from(writeXml(readRobloxFile(largePlace(30))))
    .toString()
    .split("\n");
  const at = lines.findLastIndex((line) => line.includes('name="CanCollide"'));
  const damaged = lines.with(at, lines[at].replace("true", "maybe"));
  expect(refusal(damaged.join("\r\n")).message).toContain(`on line ${at + 1}, CanCollide has "maybe"`);
});

describe("a stated size is not believed", () => {
  const bomb = Bun.zstdCompressSync(new Uint8Array(2 ** 26));
  test.each([
    ["LZ4 chunk", binaryOf(compressedChunk("META", 2 ** 29, [0x10, 0]))],
    ["Zstandard chunk that holds less", binaryOf(compressedChunk("META", 2 ** 29, Bun.zstdCompressSync("few")))],
    ["Zstandard chunk that holds more", binaryOf(compressedChunk("META", 4, bomb))],
    ["instance count", binaryOf(chunk("INST", u32(0), counted("Part"), [0], u32(2 ** 32 - 1)))],
    ["string length", oneFolder(propertyChunk("Name", 1, u32(2 ** 32 - 1)))],
    ["keypoint count", oneFolder(propertyChunk("Curve", 0x15, u32(2 ** 32 - 1)))],
    ["parent count", binaryOf(chunk("PRNT", [0], u32(2 ** 32 - 1)))],
  ])("%s", (_what, bytes) => {
    const before = process.memoryUsage().arrayBuffers;
    expect(refusal(bytes)).toEqual(saying("invalid_file", "damaged"));
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2 ** 24);
  });

  test("the header's counts", () => {
    expect(readRobloxFile(oneFolder().fill(0xff, 16, 24)).roots).toHaveLength(1);
  });
});

describe("limits", () => {
  const chain = (depth) => {
    let top = createInstance("Folder", "Leaf");
    for (let level = 1; level < depth; level++) top = createInstance("Folder", "Level", {}, [top]);
    return createFile([top]);
  };

  test.each([
    ["binary", writeBinary],
    ["XML", writeXml],
  ])("nesting up to the limit works in the %s form, and one level more is refused", (_form, write) => {
    expect(allInstances(readRobloxFile(write(chain(10_000))).roots).at(-1).name).toBe("Leaf");
    expect(refusal(write(chain(10_001)))).toEqual(saying("too_large", "10,000 levels"));
  });

  test.each([
    ["binary", writeBinary, 5],
    ["XML", writeXml, 3],
  ])("a caller's own limit on instances stops the %s form as soon as it is passed", async (form, write, seen) => {
    const path = join(tempFolder(), form);
    await Bun.write(path, write(chain(5)));
    const check = (count) => {
      if (count > 2) throw new Error(`Stopped at ${count}`);
    };
    expect(() => readRobloxFileAt(path, check)).toThrow(`Stopped at ${seen}`);
  });

  test("file size", () => {
    expect(failureOf(() => readRobloxFile(new Uint8Array(FILE_LIMITS.fileBytes + 1)))).toEqual(
      saying("too_large", "1,073,741,824 bytes"),
    );
  });

  test("decompressed size, summed before anything is decompressed", () => {
    const part = compressedChunk("PROP", 2 ** 29, [0]);
    expect(refusal(binaryOf(part, part, part))).toEqual(saying("too_large", "once decompressed"));
  });

  test("chunks", () => {
    const chunks = Buffer.alloc((FILE_LIMITS.chunks + 1) * 16, chunk("NEWS"));
    expect(refusal(binaryOf(chunks))).toEqual(saying("too_large", "200,000 chunks"));
  });

  test("shared strings", () => {
    const count = FILE_LIMITS.sharedStrings + 1;
    const bytes = binaryOf(chunk("SSTR", u32(0), u32(count), Buffer.alloc(count * 20)));
    expect(refusal(bytes)).toEqual(saying("too_large", "shared strings"));
  });

  test("instances", () => {
    const count = FILE_LIMITS.instances + 1;
    const bytes = binaryOf(chunk("INST", u32(0), counted("Part"), [0], u32(count), Buffer.alloc(count * 4)));
    expect(refusal(bytes)).toEqual(saying("too_large", "2,000,000 instances"));
  });

  test("property values", () => {
    const columns = Array.from({ length: 1000 }, (_, at) => propertyChunk(`P${at}`, 0x7e));
    const ids = Array.from({ length: 100_001 }, (_, at) => at);
    expect(refusal(binaryOf(classChunk("Part", ids), ...columns))).toEqual(saying("too_large", "property values"));
  });

  test("properties in one class", () => {
    const columns = Array.from({ length: 1001 }, (_, at) => propertyChunk(`P${at}`, 0x7e));
    expect(refusal(binaryOf(classChunk("Part", [0]), ...columns))).toEqual(saying("too_large", "1,000 properties"));
  });

  test("XML that would be too large to open again is not written", () => {
    const Value = { type: "String", value: "é".repeat(2 ** 22) };
    const file = createFile(Array.from({ length: 129 }, () => createInstance("StringValue", "Text", { Value })));
    expect(failureOf(() => writeXml(file))).toMatchObject({
      message: "The XML form cannot hold more than 1,073,741,824 bytes.",
      hint: expect.stringContaining("Save it as binary"),
    });
  });
});

describe("XML as editors and git save it", () => {
  const clean = Buffer.from(writeXml(readRobloxFile(largePlace(30)))).toString();
  test.each([
    ["a byte order mark", `\ufeff${clean}`],
    ["CRLF line endings", clean.replaceAll("\n", "\r\n")],
    [
      "a declaration and comments",
      `<?xml version="1.0" encoding="utf-8"?>\n<!-- ours -->\n${clean.replace("<Properties>", "$&<!-- x -->")}`,
    ],
    ["blank lines around it", `\n\n${clean}\n\n`],
    ["self-closing elements", clean.replace(/<(\w+)([^<>]*)><\/\1>/g, "<$1$2/>")],
  ])("%s changes nothing", (_change, text) => {
    expect(contentOf(readRobloxFile(Buffer.from(text)))).toEqual(contentOf(readRobloxFile(Buffer.from(clean))));
  });

  test("a repeated property is not taken from a comment or from an item with no properties", () => {
    const flag = '<bool name="Locked">true</bool>';
    const items = [itemOf("Part", flag, "A"), itemOf("Part", `<!-- >${flag} -->`, "B"), itemOf("Part", flag, "C")];
    const { roots } = readRobloxFile(xmlOf(`${items.join("")}<Item class="Part"><Properties/></Item>`));
    expect(roots.map(({ properties }) => properties.Locked?.value)).toEqual([true, undefined, true, undefined]);
  });

  test("instances of a class keep their own properties, whatever the one before had", () => {
    const [a, b, otherA] = ['<int name="A">1</int>', '<int name="B">2</int>', '<int name="A">3</int>'];
    const text = '<string name="A">4</string>';
    const sets = [
      a + b,
      otherA + b,
      a,
      a + b,
      b + a,
      "",
      a + otherA,
      text + otherA,
      text + b,
      `${a}</Properties><Properties>${b}`,
    ];
    const { roots } = readRobloxFile(xmlOf(sets.map((set) => itemOf("Odd", set)).join("")));
    const values = ({ properties }) =>
      Object.entries(properties)
        .map(([name, { value }]) => name + value)
        .join(" ");
    expect(roots.map(values)).toEqual(["A1 B2", "A3 B2", "A1", "A1 B2", "B2 A1", "", "A3", "A3", "A4 B2", "A1 B2"]);
  });

  test("a file on disk reads the same wherever its pieces end", async () => {
    const [path, name] = [join(tempFolder(), "pieces.rbxmx"), "é😀"];
    const properties = `\r\n<string name="Name">${name}</string>\r\n<string name="Note">a\r\n&lt;</string>`;
    const items = itemOf("Part", properties).repeat(3);
    for (let before = 0; before < Buffer.byteLength(items) + 30; before++) {
      await Bun.write(path, xmlOf(" ".repeat(PIECE_BYTES - before) + items));
      const read = readRobloxFileAt(path).roots.map((part) => [part.name, part.properties.Note.value]);
      expect(read).toEqual(Array(3).fill([name, "a\n<"]));
    }
  });

  test("older and looser spellings are read as the engine reads them", () => {
    const elements = [
      '<bool name="Anchored"> TRUE </bool>',
      '<int name="BrickColor">21</int>',
      '<int name="Transparency">1</int>',
      '<Color3 name="Color">4294901760</Color3>',
      '<float name="Reflectance">-1.#INF</float>',
      '<string name="Note">a&#1;\x02</string>',
    ];
    expect(readRobloxFile(inPart(elements.join(""))).roots[0].properties).toMatchObject({
      Anchored: { value: true },
      BrickColor: { type: "BrickColor", value: 21 },
      Transparency: { type: "Float32", value: 1 },
      Color: { value: [1, 0, 0] },
      Reflectance: { value: Number.NEGATIVE_INFINITY },
      Note: { value: "a\x01\x02" },
    });
  });
});
