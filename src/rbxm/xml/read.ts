import { edenGC } from "bun:jsc";
import type { SaxesTagPlain } from "saxes";
import { Failure } from "../../contract/errors.ts";
import { cutOff, damaged } from "../failures.ts";
import { checkLimit, type InstanceCheck } from "../limits.ts";
import { createFile, createInstance, type RbxFile, type RbxInstance, type RbxValue, type XmlLayout } from "../model.ts";
import { setName } from "../strings.ts";
import { childrenOf, detached, type Element, isBlank, quoted, serialize, textOf } from "./element.ts";
import { XmlParser } from "./parser.ts";
import { BadValue, base64, type Link, readValue } from "./read-values.ts";
import { type Property, Repeats } from "./repeats.ts";

/** Small, since a remembered property keeps its whole piece in memory. */
export const PIECE_BYTES = 1 << 16;
/** Left alone, the collector lets the parser's garbage grow to several times the size of the place. */
const PIECES_PER_COLLECTION = 128;
/** Real values go three elements deep. */
const DEEPEST_VALUE = 64;

export function readXml(bytes: Uint8Array): RbxFile {
  const length = Math.ceil(bytes.length / PIECE_BYTES);
  return readXmlPieces(Array.from({ length }, (_, at) => bytes.subarray(at * PIECE_BYTES, (at + 1) * PIECE_BYTES)));
}

export function readXmlPieces(pieces: Iterable<Uint8Array>, check?: InstanceCheck): RbxFile {
  const reading = new XmlReading(check);
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let count = 0;
  for (const piece of pieces) {
    let text: string;
    try {
      text = decoder.decode(piece, { stream: true });
    } catch {
      throw new Failure("invalid_file", "The file is Roblox XML, but its text is not UTF-8.", "Save it as UTF-8.");
    }
    reading.write(text);
    if (++count % PIECES_PER_COLLECTION === 0) edenGC();
  }
  return reading.finish();
}

/** The text up to the end of the root's tag, and the next line's indent. Comments and quoted values may hold `>`. */
const OPENING =
  /^((?:<!--(?:[^-]|-(?!-))*-->|<\?(?:[^?]|\?(?!>))*\?>|[^<])*<roblox\b(?:"[^"]*"|'[^']*'|[^>"'])*>)(?:(\r?\n)([ \t]*))?/;

/** Tells from the start of a file how it is laid out. Nothing for Studio's layout, which the writer has by itself. */
function foreignLayout(start: string): XmlLayout | undefined {
  const [, opening, newline = "\n", indent = "\t"] = OPENING.exec(start) ?? [];
  if (!opening || (newline === "\n" && indent === "\t" && opening.startsWith("<roblox xmlns"))) return undefined;
  const isNameFirst = !/<\/\w+>\s*<string name="Name">/.test(start);
  return {
    opening: detached(opening),
    newline,
    indent: detached(indent),
    externals: [],
    isNameFirst,
    sharedStringKeys: [],
    wrapsSharedStrings: false,
    ending: "",
  };
}

class XmlReading {
  private readonly parser = new XmlParser();
  private readonly file = createFile([]);
  /** The open items, outermost first. */
  private readonly items: RbxInstance[] = [];
  /** The open elements of the property, or other small piece, that is being collected. */
  private readonly collecting: Element[] = [];
  private place: "before" | "items" | "properties" | "sharedStrings" | "after" = "before";
  /** Null stands for a referent that several items have. */
  private readonly referents = new Map<string, RbxInstance | null>();
  private readonly sharedStrings = new Map<string, Uint8Array>();
  private readonly links: { instance: RbxInstance; name: string; link: Link }[] = [];
  private readonly classNames = new Map<string, string>();
  private readonly repeatsByClass = new Map<string, Repeats>();
  /** Those of the open item's class and depth. */
  private repeats = new Repeats();
  /** Where in the piece the last property, or the tag that opens them, ended. -1 if not there. */
  private boundary = -1;
  private boundaryLine = 0;
  private instanceCount = 0;
  private valueCount = 0;

  constructor(private readonly check?: InstanceCheck) {
    this.parser.on("opentag", (tag) => this.open(tag));
    this.parser.on("closetag", () => this.close());
    this.parser.on("text", (text) => this.addText(text));
    this.parser.on("cdata", (text) => this.addText(text));
  }

  write(text: string): void {
    try {
      this.parse(text);
    } catch (thrown) {
      if (!/^<{7} /m.test(text)) throw thrown;
      const message = `The file has git conflict markers, and cannot be read past line ${this.parser.line}.`;
      throw new Failure("invalid_file", message, "Resolve the merge first.");
    }
  }

  /** The text of the open property that stands in earlier pieces. */
  private carried = "";

  private parse(text: string): void {
    const { parser } = this;
    if (this.place === "before") this.file.layout = foreignLayout(text);
    if (this.file.layout && this.place === "properties") {
      this.carried = this.boundary < 0 ? this.carried + parser.text : parser.text.slice(this.boundary);
    }
    parser.startPiece(text);
    this.boundary = -1;
    while (parser.at < text.length) {
      const expected = parser.at === this.boundary ? this.repeats.expected : undefined;
      if (expected?.text && parser.skip(expected.text, expected.lines)) {
        this.boundary = parser.at;
        this.setProperty(expected);
      } else {
        // Only a guess at where the next repeat may start: the handlers say where a property ends.
        parser.parsePast(expected?.endTag ?? ">");
      }
    }
  }

  private markBoundary(): void {
    this.boundary = this.parser.reached;
    this.boundaryLine = this.parser.parsedLines;
  }

  private get item(): RbxInstance {
    return this.items[this.items.length - 1];
  }

  finish(): RbxFile {
    if (this.place !== "after") throw cutOff(`on line ${this.parser.line}, before </roblox>`);
    this.parser.close();
    const { layout } = this.file;
    if (layout) {
      layout.ending = /\s*$/.exec(this.parser.text.slice(-100))?.[0] ?? "";
      layout.sharedStringKeys = [...this.sharedStrings.keys()];
    }
    for (const { instance, name, link } of this.links) {
      instance.properties[name] = this.follow(link, `${instance.className}.${name}`);
    }
    return this.file;
  }

  private open({ name: tag, attributes }: SaxesTagPlain): void {
    const amongItems = this.place === "items" && this.collecting.length === 0;
    if (this.place === "before") this.openRoot(attributes.version);
    else if (amongItems && tag === "Item") this.openItem(attributes);
    else if (amongItems && this.items.length > 0) {
      if (tag !== "Properties") throw this.parser.damagedHere(`<${tag}> stands in an item, outside its <Properties>`);
      this.place = "properties";
      this.repeats = this.repeatsByClass.getOrInsertComputed(
        `${this.items.length} ${this.item.className}`,
        () => new Repeats(),
      );
      this.markBoundary();
    } else if (amongItems && tag === "SharedStrings") this.place = "sharedStrings";
    else {
      const element: Element = { tag, attributes, content: [] };
      this.collecting.at(-1)?.content.push(element);
      if (this.collecting.push(element) > DEEPEST_VALUE) throw this.parser.damagedHere("a value is nested too deeply");
    }
  }

  private openRoot(version = "4"): void {
    if (version !== "4") {
      throw new Failure(
        "invalid_file",
        `The file is in version ${version} of Roblox's XML form, and only version 4 is known.`,
        "Open it in Studio and save it again.",
      );
    }
    this.place = "items";
  }

  private openItem({ class: className, referent }: Record<string, string | undefined>): void {
    if (className === undefined) throw this.parser.damagedHere("an <Item> has no class");
    const ownClassName = this.classNames.getOrInsertComputed(className, detached);
    const instance = createInstance(ownClassName, ownClassName);
    if (referent) {
      instance.referent = detached(referent);
      this.referents.set(instance.referent, this.referents.has(referent) ? null : instance);
    }
    (this.items.at(-1)?.children ?? this.file.roots).push(instance);
    checkLimit("instances", ++this.instanceCount);
    this.check?.(this.instanceCount);
    checkLimit("nesting", this.items.push(instance));
  }

  private addText(text: string): void {
    const element = this.collecting.at(-1);
    if (element) element.content.push(text);
    else if (!isBlank(text)) throw this.parser.damagedHere(`${quoted(text)} comes before this tag, outside any value`);
  }

  private close(): void {
    const element = this.collecting.pop();
    if (!element) {
      if (this.place === "properties") this.closeProperties();
      if (this.place !== "items") this.place = "items";
      else if (!this.items.pop()) this.place = "after";
      return;
    }
    if (this.collecting.length > 0) return;
    try {
      if (this.place === "properties") this.addProperty(element);
      else this.addFileElement(element);
    } catch (thrown) {
      if (!(thrown instanceof BadValue)) throw thrown;
      throw this.parser.damagedHere(`${element.attributes.name ?? element.tag} ${thrown.message}`);
    }
  }

  private closeProperties(): void {
    const { item } = this;
    // Repeats are only counted as they come, which is cheaper.
    checkLimit("propertyValues", this.valueCount);
    const properties = this.repeats.take();
    // It has some already if its name is not UTF-8, or if it has two <Properties>.
    item.properties = Object.keys(item.properties).length > 0 ? Object.assign(item.properties, properties) : properties;
    this.boundary = -1;
  }

  private addFileElement(element: Element): void {
    const { tag, attributes } = element;
    if (this.place === "sharedStrings") {
      if (tag !== "SharedString") throw new BadValue("stands among the shared strings");
      if (this.file.layout && textOf(element).trim().includes("\n")) this.file.layout.wrapsSharedStrings = true;
      checkLimit("sharedStrings", this.sharedStrings.set(attributes.md5, base64(element)).size);
    } else if (tag === "Meta" && attributes.name !== undefined && childrenOf(element).length === 0) {
      this.file.metadata.set(attributes.name, textOf(element));
    } else if (tag !== "External") {
      this.file.unknownElements ??= [];
      this.file.unknownElements.push(serialize(element));
    } else this.file.layout?.externals.push(serialize(element));
  }

  private addProperty(element: Element): void {
    const { name } = element.attributes;
    if (name === undefined) throw new BadValue("is a property with no name");
    const { parser, boundary, repeats } = this;
    const usual = name === repeats.expected?.name ? repeats.expected : undefined;
    const value = readValue(element, this.item.className, name);
    if (this.file.layout) {
      const text = (boundary < 0 ? this.carried : "") + parser.text.slice(Math.max(0, boundary), parser.reached);
      Object.assign(value, { spelling: { text: detached(text), depth: this.items.length + 2 } });
    }
    this.setProperty({
      name: usual?.name ?? detached(name),
      value,
      endTag: usual?.endTag ?? detached(`</${element.tag}>`),
      text: boundary < 0 ? "" : parser.text.slice(boundary, parser.reached),
      lines: parser.parsedLines - this.boundaryLine,
    });
    this.markBoundary();
    checkLimit("propertyValues", this.valueCount);
  }

  private setProperty(property: Property): void {
    const { name, value } = property;
    this.valueCount++;
    this.repeats.add(property);
    if (name === "Name") {
      if (value.type !== "String") throw new BadValue("is not text");
      setName(this.item, value);
    } else if (value.type === "Link") this.links.push({ instance: this.item, name, link: value });
  }

  private follow({ to, key, element }: Link, property: string): RbxValue {
    if (to === "SharedString") {
      const value = this.sharedStrings.get(key);
      if (!value) throw damaged(`${property} uses the shared string "${key}", which is missing`);
      return { type: to, value, element, key };
    }
    const target = key === "null" ? undefined : this.referents.get(key);
    if (target === null) throw damaged(`${property} points at "${key}", which is the referent of several items`);
    return { type: to, value: target ?? null };
  }
}
