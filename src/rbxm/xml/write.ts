import { edenGC } from "bun:jsc";
import { cannotCarry, describeProperty } from "../failures.ts";
import { FILE_LIMITS } from "../limits.ts";
import { allInstances, type RbxFile, type RbxInstance, type RbxValue, type XmlLayout } from "../model.ts";
import { type SharedString, SharedStrings } from "../shared-strings.ts";
import { nameValue } from "../strings.ts";
import { escapeAttribute, escapeText } from "./element.ts";
import { base64Lines, NotInXml, valueLines, type XmlContext } from "./write-values.ts";

const STUDIO_LAYOUT: XmlLayout = {
  opening:
    '<roblox xmlns:xmime="http://www.w3.org/2005/05/xmlmime" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" ' +
    'xsi:noNamespaceSchemaLocation="http://www.roblox.com/roblox.xsd" version="4">',
  newline: "\n",
  indent: "\t",
  externals: ["<External>null</External>", "<External>nil</External>"],
  isNameFirst: false,
  sharedStringKeys: [],
  wrapsSharedStrings: true,
  ending: "",
};

/** Past this depth lines are indented no further, or the file would grow with the square of its nesting. */
const DEEPEST_INDENT = 64;
/** Left alone, the collector lets garbage grow to more than the size of the file. */
const INSTANCES_PER_COLLECTION = 8192;

/** Lays the file out as it was read, or else as Studio does, so that a place kept in git changes only where it was edited. */
export function writeXml(file: RbxFile): Uint8Array {
  const [unknownChunk] = file.unknownChunks ?? [];
  if (unknownChunk) throw cannotCarry("XML", `the unknown binary chunk ${JSON.stringify(unknownChunk.name)}`);

  const { layout = STUDIO_LAYOUT } = file;
  const referents = assignReferents(allInstances(file.roots));
  const sharedStrings = new SharedStrings();
  const keys = new Map<SharedString, string>();
  const takenKeys = new Set<string>();
  const context: XmlContext = {
    referentOf: (instance) => (instance && referents.get(instance)) ?? "null",
    sharedStringKey({ value, key: ownKey }) {
      const entry = sharedStrings.add(value);
      let key = keys.get(entry) ?? ownKey ?? entry.hash.toBase64();
      // Instances from two files can bring one key for different contents.
      while (!keys.has(entry) && takenKeys.has(key)) key = `${key}-${entry.index}`;
      keys.set(entry, key);
      takenKeys.add(key);
      return key;
    },
  };
  const output = new Bun.ArrayBufferSink();
  output.start({ asUint8Array: true });
  let size = 0;
  const write = (text: string): void => {
    size += output.write(text);
    // It could not be opened again.
    if (size > FILE_LIMITS.fileBytes)
      throw cannotCarry("XML", `more than ${FILE_LIMITS.fileBytes.toLocaleString("en-US")} bytes`);
  };
  const put = (depth: number, lines: string[]): void => write(indented(layout, depth, lines));
  const writtenByClass = new Map<string, Written>();

  write(layout.opening);
  for (const [name, value] of file.metadata)
    put(1, [`<Meta name="${escapeAttribute(name)}">${escapeText(value)}</Meta>`]);
  put(1, [...layout.externals, ...(file.unknownElements ?? [])]);

  let count = 0;
  const open = [file.roots.values()];
  while (open.length > 0) {
    const depth = open.length;
    const instance = open[depth - 1].next().value;
    if (instance) {
      const [className, referent] = [instance.className, context.referentOf(instance)].map(escapeAttribute);
      put(depth, [`<Item class="${className}" referent="${referent}">`, "\t<Properties>"]);
      const written = writtenByClass.getOrInsertComputed(className, () => ({ names: [], sorted: [] }));
      for (const text of propertyTexts(file, instance, depth + 2, context, written)) write(text);
      put(depth + 1, ["</Properties>"]);
      open.push(instance.children.values());
      if (++count % INSTANCES_PER_COLLECTION === 0) edenGC();
    } else {
      open.pop();
      if (depth > 1) put(depth - 1, ["</Item>"]);
    }
  }

  const ranks = new Map(layout.sharedStringKeys.map((key, rank) => [key, rank]));
  const shared = [...keys]
    .sort(([, a], [, b]) => (ranks.get(a) ?? ranks.size) - (ranks.get(b) ?? ranks.size))
    .map(([{ bytes }, key]) => {
      const text = layout.wrapsSharedStrings ? base64Lines(bytes) : bytes.toBase64();
      return `\t<SharedString md5="${escapeAttribute(key)}">${text}</SharedString>`;
    });
  if (shared.length > 0) put(1, ["<SharedStrings>", ...shared, "</SharedStrings>"]);
  write(`${layout.newline}</roblox>${layout.ending}`);
  return output.end() as Uint8Array;
}

/** Each line after a line break. Leading tabs in a line stand for further levels. */
function indented(layout: XmlLayout, depth: number, lines: string[]): string {
  const start = layout.newline + layout.indent.repeat(Math.min(depth, DEEPEST_INDENT));
  let text = "";
  for (const line of lines) text += start + (layout === STUDIO_LAYOUT ? line : restyled(layout, line));
  return text;
}

function restyled({ indent, newline }: XmlLayout, line: string): string {
  return line.replace(/^\t+/, (tabs) => indent.repeat(tabs.length)).replaceAll("\n", newline);
}

/** What was last written for a class. The next instance mostly has the same names, and the same values too. */
interface Written {
  names: string[];
  sorted: { name: string; value?: RbxValue; depth: number; text: string }[];
}

function propertyTexts(
  file: RbxFile,
  instance: RbxInstance,
  depth: number,
  context: XmlContext,
  written: Written,
): string[] {
  const { className, properties } = instance;
  const { layout = STUDIO_LAYOUT } = file;
  const names = Object.keys(properties);
  if (!properties.Name) names.push("Name");
  if (names.length !== written.names.length || names.some((name, at) => name !== written.names[at])) {
    written.names = names;
    const ordered = layout.isNameFirst ? ["Name", ...names.filter((name) => name !== "Name")] : names.toSorted();
    written.sorted = ordered.map((name) => ({ name, depth, text: "" }));
  }
  return written.sorted.map((last) => {
    const { name } = last;
    const value = name === "Name" ? nameValue(instance) : properties[name];
    if (file.layout && value.spelling?.depth === depth) return value.spelling.text;
    if (last.value === value && last.depth === depth) return last.text;
    try {
      last.text = indented(layout, depth, valueLines(value, className, name, context));
    } catch (thrown) {
      if (!(thrown instanceof NotInXml)) throw thrown;
      throw cannotCarry("XML", `${describeProperty(file, instance, name)}: ${thrown.message}`);
    }
    last.value = value;
    last.depth = depth;
    return last.text;
  });
}

/** Keeps the referents that instances were read with, and numbers the rest. */
function assignReferents(instances: RbxInstance[]): Map<RbxInstance, string> {
  const referents = new Map<RbxInstance, string>();
  const taken = new Set(["", "null"]);
  for (const instance of instances) {
    const { referent } = instance;
    if (typeof referent !== "string" || taken.has(referent) || referent !== referent.trim()) continue;
    taken.add(referent);
    referents.set(instance, referent);
  }
  let next = 0;
  for (const instance of instances) {
    while (!referents.has(instance)) {
      const referent = `RBX${(next++).toString(16).toUpperCase().padStart(32, "0")}`;
      if (!taken.has(referent)) referents.set(instance, referent);
    }
  }
  return referents;
}
