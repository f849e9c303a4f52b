import { findProperty } from "../../reflection/api.ts";
import type { Payloads, RbxInstance, RbxValue } from "../model.ts";
import { stringBytes, stringFromBytes } from "../strings.ts";
import { escapeAttribute, escapeText } from "./element.ts";
import {
  ACOUSTIC_PHYSICS_LAYOUT,
  CFRAME_LAYOUT,
  FONT_STYLES,
  LAYOUTS,
  type Layout,
  PHYSICS_LAYOUT,
  TAGS,
  type XmlType,
} from "./layouts.ts";

export interface XmlContext {
  referentOf(instance: RbxInstance | null): string;
  sharedStringKey(value: RbxValue<"SharedString">): string;
}

/** Says why XML cannot hold a value. */
export class NotInXml extends Error {}

/** What a value puts in its element: text, or lines of child elements. */
type Body = string | string[];

function double(value: number): string {
  if (Number.isFinite(value)) return Object.is(value, -0) ? "-0" : String(value);
  return Number.isNaN(value) ? "NAN" : value > 0 ? "INF" : "-INF";
}

/** Nine digits always read back as the same float, and are what Studio writes. */
function float(value: number): string {
  const single = Math.fround(value);
  return double(Number.isInteger(single) && Math.abs(single) < 1e9 ? single : Number(single.toPrecision(9)));
}

function integer(value: number): string {
  return String(value | 0);
}

function wrap(tag: string, body: Body, attributes = ""): string[] {
  if (typeof body === "string") return [`<${tag}${attributes}>${body}</${tag}>`];
  return [`<${tag}${attributes}>`, ...body.map((line) => `\t${line}`), `</${tag}>`];
}

function fields(layout: Layout, values: Iterator<number>): string[] {
  const lines: string[] = [];
  for (const tag in layout) {
    const kind = layout[tag];
    if (typeof kind !== "string") lines.push(...wrap(tag, fields(kind, values)));
    else lines.push(`<${tag}>${(kind === "float" ? float : integer)(values.next().value)}</${tag}>`);
  }
  return lines;
}

/** Studio writes these with six digits, and so do we where that loses nothing. */
function floatList(values: readonly number[]): string {
  const spell = (value: number): string => {
    const short = Number(value.toPrecision(6));
    return value !== 0 && Math.fround(short) === value ? double(short) : float(value);
  };
  return values.map((value) => `${spell(value)} `).join("");
}

function contentId(url: string): string {
  return url ? `<url>${escapeText(url)}</url>` : "<null></null>";
}

/** In lines of 72, as Studio writes it. */
export function base64Lines(bytes: Uint8Array): string {
  return bytes.toBase64().replace(/.{72}(?=.)/g, "$&\n");
}

type Writers = {
  [Type in Exclude<XmlType, "String" | "SharedString">]: (value: Payloads[Type], context: XmlContext) => Body;
};

const WRITERS: Writers = {
  ...(Object.fromEntries(
    Object.entries(LAYOUTS).map(([type, layout]) => [
      type,
      (value: readonly number[]) => fields(layout, value.values()),
    ]),
  ) as Record<keyof typeof LAYOUTS, (value: readonly number[]) => Body>),
  Bool: String,
  Int32: integer,
  Int64: String,
  Float32: float,
  Float64: double,
  Faces: (bits) => wrap("faces", String(bits)),
  Axes: (bits) => wrap("axes", String(bits)),
  // Its element is `int`, which is signed.
  BrickColor: (value) => String(value | 0),
  Enum: String,
  Color3uint8: ([red, green, blue]) => String(((0xff << 24) | (red << 16) | (green << 8) | blue) >>> 0),
  OptionalCFrame: (cframe) => (cframe ? wrap("CFrame", fields(CFRAME_LAYOUT, cframe.values())) : ""),
  Ref: (target, { referentOf }) => escapeText(referentOf(target)),
  NumberSequence: floatList,
  ColorSequence: floatList,
  NumberRange: floatList,
  PhysicalProperties: (custom) => [
    ...wrap("CustomPhysics", String(custom !== null)),
    ...(custom ? fields(custom.length === 6 ? ACOUSTIC_PHYSICS_LAYOUT : PHYSICS_LAYOUT, custom.values()) : []),
  ],
  UniqueId: escapeText,
  Font({ family, weight, style, cachedFaceId }) {
    if (!FONT_STYLES[style]) throw new NotInXml(`its font style ${style} has no known name`);
    return [
      ...wrap("Family", contentId(family)),
      ...wrap("Weight", String(weight)),
      ...wrap("Style", FONT_STYLES[style]),
      ...(cachedFaceId ? wrap("CachedFaceId", contentId(cachedFaceId)) : []),
    ];
  },
  SecurityCapabilities: String,
  Content(source, { referentOf }) {
    if (source === null) return "<null></null>";
    return typeof source === "string"
      ? `<uri>${escapeText(source)}</uri>`
      : `<Ref>${escapeText(referentOf(source))}</Ref>`;
  },
};

/** Characters that can stand in XML text as they are. */
const PLAIN_TEXT = /^[\t\n -\ufffd]*$/;

function stringElement({ value, element }: RbxValue<"String">, className: string, name: string): [string, string] {
  const listed = findProperty(className, name);
  const known = element ?? listed?.element ?? (listed?.valueType === "String" ? "string" : undefined);
  const text = known === "BinaryString" || typeof value === "string" ? value : stringFromBytes(value);
  const tag = known ?? (typeof text === "string" && PLAIN_TEXT.test(text) ? "string" : "BinaryString");
  if (tag === "BinaryString") {
    const lines = value.length > 0 ? base64Lines(stringBytes(value)) : "";
    return [tag, lines.includes("\n") ? `<![CDATA[${lines}]]>` : lines];
  }
  if (typeof text !== "string") throw new NotInXml("it is text with bytes that are not UTF-8");
  if (tag.startsWith("Content")) return [tag, contentId(text)];
  const asIs = tag === "ProtectedString" && text !== "" && PLAIN_TEXT.test(text);
  return [tag, asIs ? `<![CDATA[${text.replaceAll("]]>", "]]]]><![CDATA[>")}]]>` : escapeText(text)];
}

/** The lines of one property's element. */
export function valueLines(held: RbxValue, className: string, name: string, context: XmlContext): string[] {
  const attributes = ` name="${escapeAttribute(name)}"`;
  switch (held.type) {
    case "UnknownXml":
      return [held.value];
    case "UnknownBinary":
      throw new NotInXml(`its binary type (id ${held.value.column.typeId}) is not known`);
    case "Bytecode":
      throw new NotInXml("it is compiled bytecode");
    case "String":
      return wrap(...stringElement(held, className, name), attributes);
    case "SharedString": {
      const isAsset = (held.element ?? findProperty(className, name)?.element) === "NetAssetRef";
      return wrap(isAsset ? "NetAssetRef" : TAGS.SharedString, escapeText(context.sharedStringKey(held)), attributes);
    }
    default:
      return wrap(TAGS[held.type], WRITERS[held.type](held.value as never, context), attributes);
  }
}
