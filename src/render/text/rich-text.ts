import type { FontFace } from "../scene/properties.ts";

export interface Style {
  font: FontFace;
  size: number;
  color?: number[];
  transparency?: number;
  stroke?: { color: number[]; thickness: number };
  isUnderlined?: boolean;
  isStruck?: boolean;
  isUppercase?: boolean;
}

export interface Run {
  text: string;
  style: Style;
}

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", quot: '"', apos: "'", amp: "&" };
// biome-ignore format: one line
const NAMED_WEIGHTS: Record<string, number> = { thin: 100, extralight: 200, light: 300, regular: 400, medium: 500, semibold: 600, bold: 700, extrabold: 800, heavy: 900 };
const TAG = /<!--[^<]*?-->|<(\/?)([a-z]+)([^<>]*)>|</gi;

function colorOf(text: string | undefined): number[] | undefined {
  const hex = /^#([0-9a-f]{6})$/i.exec(text ?? "")?.[1];
  const channels = hex ? [...Uint8Array.fromHex(hex)] : text?.match(/\d+/g)?.map(Number);
  return channels?.length === 3 ? channels.map((channel) => channel / 255) : undefined;
}

/** Nothing for a tag that Roblox does not know. */
function styled(style: Style, tag: string, source: string): Style | undefined {
  const given: Record<string, string | undefined> = Object.fromEntries(
    [...source.matchAll(/\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g)].map(([, name, a, b]) => [name, a ?? b]),
  );
  const { font } = style;
  if (tag === "b") return { ...style, font: { ...font, weight: Math.max(700, font.weight) } };
  if (tag === "i") return { ...style, font: { ...font, isItalic: true } };
  if (tag === "u") return { ...style, isUnderlined: true };
  if (tag === "s") return { ...style, isStruck: true };
  if (["uppercase", "uc", "smallcaps", "sc"].includes(tag)) return { ...style, isUppercase: true };
  if (tag === "mark") return style;
  if (tag === "stroke") {
    const thickness = Number(given.thickness ?? given.th) || 1;
    return { ...style, stroke: { color: colorOf(given.color) ?? [0, 0, 0], thickness } };
  }
  if (tag !== "font") return undefined;
  const weight = Number(given.weight) || Number(NAMED_WEIGHTS[given.weight?.toLowerCase() ?? ""]) || font.weight;
  return {
    ...style,
    font: { ...font, family: given.family ?? given.face ?? font.family, weight },
    size: Number(given.size) || style.size,
    color: colorOf(given.color) ?? style.color,
    transparency: given.transparency ? Number(given.transparency) || 0 : style.transparency,
  };
}

/** Splits rich text into runs. As in Roblox, markup that is not well formed is shown as it is written. */
export function parseRichText(source: string, base: Style): Run[] {
  const runs: Run[] = [];
  const open = [{ tag: "", style: base }];
  const add = (raw: string): void => {
    const { style } = open[open.length - 1];
    const text = raw.replace(/&(lt|gt|quot|apos|amp);/g, (_, name) => ENTITIES[name]);
    if (text) runs.push({ text: style.isUppercase ? text.toUpperCase() : text, style });
  };
  const asWritten = [{ text: source, style: base }];
  let at = 0;
  for (const { 0: whole, 1: closes, 2: name, 3: attributes, index } of source.matchAll(TAG)) {
    add(source.slice(at, index));
    at = index + whole.length;
    if (whole.startsWith("<!--")) continue;
    const tag = name?.toLowerCase();
    if (tag === "br") add("\n");
    else if (closes) {
      if (open.pop()?.tag !== tag) return asWritten;
    } else {
      const style = tag && styled(open[open.length - 1].style, tag, attributes);
      if (!style) return asWritten;
      open.push({ tag, style });
    }
  }
  add(source.slice(at));
  return open.length === 1 ? runs : asWritten;
}
