import { invalid, shown } from "../../contract/errors.ts";
import type { Vector } from "../../geometry/vectors.ts";
import { BRICK_COLORS, brickColorByName } from "../../reflection/brick-colors.ts";
import { enumItems } from "../../reflection/enums.ts";
import { checkName, isRecord } from "./parts.ts";

/** What a palette entry stands for. */
export interface Finish {
  /** Red, green and blue, 0 to 255. */
  color: Vector;
  material: string;
  /** Empty for none. */
  variant: string;
}

export type Palette = Record<string, string[]>;

export const HEX_COLOR = /^#[0-9a-f]{6}$/i;
export const COLOR_NAMES = [...new Set(BRICK_COLORS.map(({ name }) => name))];
export const MATERIALS = [...(enumItems("Material")?.keys() ?? [])];
const KEY_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ENTRY_HINT = 'An entry is [colour, material] or [colour, material, variant], such as "a": ["Brown", "Wood"].';

export function parsePalette(given: unknown): Map<string, Finish> {
  if (!isRecord(given) || Object.keys(given).length === 0) throw invalid("The build has no palette.", ENTRY_HINT);
  return new Map(Object.entries(given).map(([key, entry]) => [key, parseEntry(entry, `palette[${shown(key)}]`)]));
}

function parseEntry(entry: unknown, where: string): Finish {
  if (!Array.isArray(entry) || entry.length < 2 || entry.length > 3 || entry.some((item) => typeof item !== "string")) {
    throw invalid(`${where} is ${shown(entry)}.`, ENTRY_HINT);
  }
  const [color, material, variant = ""] = entry as string[];
  return {
    color: HEX_COLOR.test(color)
      ? ([...Buffer.from(color.slice(1), "hex")] as Vector)
      : namedColor(checkName(color, COLOR_NAMES, `${where}: the colour`)),
    material: checkName(material, MATERIALS, `${where}: the material`),
    variant,
  };
}

function namedColor(name: string): Vector {
  return brickColorByName(name)?.rgb as Vector;
}

const hexOf = (color: number[]): string => `#${Buffer.from(color).toString("hex")}`;
const NAME_BY_HEX = new Map(COLOR_NAMES.toReversed().map((name) => [hexOf(namedColor(name)), name]));

/** A colour gets a BrickColor's name only where that name means exactly this colour. */
export function paletteEntry(color: number[], material: string, variant: string): string[] {
  const hex = hexOf(color);
  return [NAME_BY_HEX.get(hex) ?? hex, material, ...(variant ? [variant] : [])];
}

/** a to z, A to Z, then aa, ab and so on. */
export function paletteKey(index: number): string {
  const letter = KEY_LETTERS[index % KEY_LETTERS.length];
  return index < KEY_LETTERS.length ? letter : paletteKey(Math.floor(index / KEY_LETTERS.length) - 1) + letter;
}
