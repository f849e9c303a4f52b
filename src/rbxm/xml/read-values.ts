import { findProperty } from "../../reflection/api.ts";
import { DEFAULT_FONT, type Payloads, type RbxValue, type ValueType } from "../model.ts";
import { stringFromBytes } from "../strings.ts";
import { childrenOf, detached, type Element, isBlank, quoted, serialize, textOf } from "./element.ts";
import {
  ACOUSTIC_PHYSICS_LAYOUT,
  CFRAME_LAYOUT,
  FONT_STYLES,
  LAYOUTS,
  type Layout,
  type NumberKind,
  PHYSICS_LAYOUT,
  TAGS,
  type XmlType,
} from "./layouts.ts";

/** A value that points at something which may come later in the file. */
export interface Link {
  type: "Link";
  to: "Ref" | "Content" | "SharedString";
  key: string;
  element: string;
}

/** The text of an element is not what its type needs. */
export class BadValue extends Error {}

/** An element has parts that we do not know, so it is kept whole. */
class UnknownPart extends Error {}

function expected(what: string, text: string): never {
  throw new BadValue(`has ${quoted(text)} where ${what} is expected`);
}

function double(text: string): number {
  if (/^\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?\s*$/.test(text)) return Number(text);
  const word = text.trim();
  // The forms with # and (ind) are how Studio on Windows has printed these.
  if (/^[-+]?(inf(inity)?|1\.#inf)$/i.test(word)) return word[0] === "-" ? -Infinity : Infinity;
  return /^[-+]?(nan(\(\w*\))?|1\.#(ind|qnan))$/i.test(word) ? Number.NaN : expected("a number", text);
}

function float(text: string): number {
  return Math.fround(double(text));
}

function integer(text: string, bits: number, signed: boolean): bigint {
  const value = /^\s*[-+]?\d{1,20}\s*$/.test(text) ? BigInt(text) : undefined;
  if (value !== undefined && value === (signed ? BigInt.asIntN : BigInt.asUintN)(bits, value)) return value;
  return expected(`a whole number of ${bits} bits`, text);
}

function unsigned(element: Element, bits = 32): number {
  return Number(integer(leafText(element), bits, false));
}

const NUMBERS: Record<NumberKind, (text: string) => number> = {
  float,
  int32: (text) => Number(integer(text, 32, true)),
  int16: (text) => Number(integer(text, 16, true)),
};

function leafText(element: Element): string {
  const { content } = element;
  if (content.length === 1 && typeof content[0] === "string") return content[0];
  if (element.content.some((part) => typeof part !== "string")) throw new UnknownPart();
  return textOf(element);
}

/** Text that outlives the reading. */
function keptText(element: Element): string {
  return detached(leafText(element));
}

function bool(element: Element): boolean {
  const word = leafText(element).trim().toLowerCase();
  return word === "true" || (word !== "false" && expected("true or false", word));
}

export function base64(element: Element): Uint8Array {
  try {
    return Uint8Array.fromBase64(textOf(element));
  } catch {
    return expected("base64", textOf(element));
  }
}

/** The children with these tags, in this order; undefined where one is absent. */
function parts(element: Element, tags: string[]): (Element | undefined)[] {
  const found = new Array<Element | undefined>(tags.length);
  let at = -1;
  let problem: string | undefined;
  for (const child of element.content) {
    if (typeof child === "string") {
      if (!isBlank(child)) problem ??= `has ${quoted(child)} where elements are expected`;
      continue;
    }
    at = tags[at + 1] === child.tag ? at + 1 : tags.indexOf(child.tag);
    if (at < 0) throw new UnknownPart();
    if (found[at]) problem ??= `has <${child.tag}> twice`;
    found[at] = child;
  }
  // Only now, since a value with an unknown part is kept whole.
  if (problem) throw new BadValue(problem);
  return found;
}

function required(part: Element | undefined, tag: string): Element {
  if (!part) throw new BadValue(`lacks its <${tag}>`);
  return part;
}

function numbers(element: Element, layout: Layout, values: number[] = []): number[] {
  const tags = Object.keys(layout);
  const found = parts(element, tags);
  for (let at = 0; at < tags.length; at++) {
    const kind = layout[tags[at]];
    const child = required(found[at], tags[at]);
    if (typeof kind === "string") values.push(NUMBERS[kind](leafText(child)));
    else numbers(child, kind, values);
  }
  return values;
}

function floatList(element: Element, width: number): number[] {
  const values = leafText(element).split(/\s+/).filter(Boolean).map(float);
  return values.length % width === 0 ? values : expected(`a list of numbers in groups of ${width}`, textOf(element));
}

function packedColor(element: Element): number[] {
  const packed = unsigned(element);
  return [16, 8, 0].map((shift) => (packed >>> shift) & 255);
}

/** `binary` and `hash` are forms of the oldest files, which the engine now reads as empty. */
function contentId(element: Element): string {
  if (childrenOf(element).length === 0) return keptText(element).trim();
  const [url, uri] = parts(element, ["url", "uri", "null", "binary", "hash"]);
  const source = url ?? uri;
  return source ? keptText(source) : "";
}

type Readers = { [Type in Exclude<XmlType, "Ref" | "SharedString" | "Content">]: (element: Element) => Payloads[Type] };

const READERS: Readers = {
  ...(Object.fromEntries(
    Object.entries(LAYOUTS).map(([type, layout]) => [type, (element: Element) => numbers(element, layout)]),
  ) as Record<keyof typeof LAYOUTS, (element: Element) => number[]>),
  String(element) {
    if (element.tag.startsWith("Content")) return contentId(element);
    return element.tag === "BinaryString" && leafText(element) ? stringFromBytes(base64(element)) : keptText(element);
  },
  Bool: bool,
  Int32: (element) => NUMBERS.int32(leafText(element)),
  Int64: (element) => integer(leafText(element), 64, true),
  Float32: (element) => float(leafText(element)),
  Float64: (element) => double(leafText(element)),
  Faces: (element) => unsigned(required(parts(element, ["faces"])[0], "faces"), 8),
  Axes: (element) => unsigned(required(parts(element, ["axes"])[0], "axes"), 8),
  BrickColor: (element) =>
    leafText(element).includes("-") ? NUMBERS.int32(leafText(element)) >>> 0 : unsigned(element),
  Enum: unsigned,
  // Older files pack a Color3 into one number.
  Color3: (element) =>
    childrenOf(element).length > 0
      ? numbers(element, LAYOUTS.Color3)
      : packedColor(element).map((part) => Math.fround(part / 255)),
  Color3uint8: packedColor,
  OptionalCFrame(element) {
    const [cframe] = parts(element, ["CFrame"]);
    return cframe ? numbers(cframe, CFRAME_LAYOUT) : null;
  },
  NumberSequence: (element) => floatList(element, 3),
  ColorSequence: (element) => floatList(element, 5),
  NumberRange(element) {
    const range = floatList(element, 2);
    return range.length === 2 ? range : expected("a pair of numbers", textOf(element));
  },
  PhysicalProperties(element) {
    const [custom, ...rest] = parts(element, ["CustomPhysics", ...Object.keys(ACOUSTIC_PHYSICS_LAYOUT)]);
    if (!bool(required(custom, "CustomPhysics"))) return null;
    const content = rest.filter((part) => part !== undefined);
    return numbers({ ...element, content }, rest.at(-1) ? ACOUSTIC_PHYSICS_LAYOUT : PHYSICS_LAYOUT);
  },
  UniqueId(element) {
    const id = keptText(element).trim().toLowerCase();
    return /^[\da-f]{32}$/.test(id) ? id : expected("an id of 32 hexadecimal digits", id);
  },
  Font(element) {
    const [family, weight, style, cached] = parts(element, ["Family", "Weight", "Style", "CachedFaceId"]);
    // Studio once saved fonts with no parts at all.
    if (childrenOf(element).length === 0) return DEFAULT_FONT;
    const styleValue = FONT_STYLES.indexOf(leafText(required(style, "Style")).trim());
    if (styleValue < 0) throw new UnknownPart();
    return {
      family: contentId(required(family, "Family")),
      weight: unsigned(required(weight, "Weight"), 16),
      style: styleValue,
      cachedFaceId: cached ? contentId(cached) : "",
    };
  },
  SecurityCapabilities: (element) => integer(leafText(element), 64, false),
};

const TYPES = new Map<string, XmlType>([
  ...Object.entries(TAGS).map(([type, tag]): [string, XmlType] => [tag, type as XmlType]),
  ["int", "Int32"],
  ["BrickColor", "BrickColor"],
  ["ProtectedString", "String"],
  ["BinaryString", "String"],
  ["ContentId", "String"],
  ["NetAssetRef", "SharedString"],
]);

/** Values keep these, not slices of the file. */
const OWN_TAGS = new Map([...TYPES.keys()].map((tag) => [tag, tag]));

/** The engine reads a number as its property's type, whatever the element is called. */
const READ_AS: { [Type in XmlType]?: ValueType[] } = {
  Int32: ["BrickColor", "Int64", "Float32", "Float64"],
  Float32: ["Float64"],
  Float64: ["Float32"],
};

function typeOf(element: Element, className: string, name: string): XmlType | undefined {
  const type = TYPES.get(element.tag);
  if (type !== "Content" && !(type && READ_AS[type])) return type;
  const listed = findProperty(className, name)?.valueType;
  if (type !== "Content") return listed && READ_AS[type]?.includes(listed) ? (listed as XmlType) : type;
  // The older ContentId has the same element as Content, and when empty the same child.
  const child = childrenOf(element)[0]?.tag;
  if (child === "uri" || child === "Ref") return "Content";
  const isContent = listed ? listed === "Content" : name.endsWith("Content");
  return isContent && child !== "url" ? "Content" : "String";
}

export function readValue(element: Element, className: string, name: string): RbxValue | Link {
  const type = typeOf(element, className, name);
  const link = (to: Link["to"], key: Element): Link => ({
    type: "Link",
    to,
    key: keptText(key).trim(),
    element: OWN_TAGS.get(element.tag) as string,
  });
  try {
    if (type === "Ref" || type === "SharedString") return link(type, element);
    if (type === "String")
      return { type, value: READERS.String(element), element: OWN_TAGS.get(element.tag) as string };
    if (type === "Content") {
      const [uri, object] = parts(element, ["uri", "Ref", "null"]);
      return object ? link(type, object) : { type, value: uri ? keptText(uri) : null };
    }
    if (type) return { type, value: READERS[type](element) } as RbxValue;
  } catch (thrown) {
    if (!(thrown instanceof UnknownPart)) throw thrown;
  }
  return { type: "UnknownXml", value: detached(serialize(element)) };
}
