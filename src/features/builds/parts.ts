import { MAX_BUILD_PARTS, SHAPES } from "../../contract/build-format.ts";
import { Failure, invalid, shown } from "../../contract/errors.ts";
import { nearestHint } from "../../contract/nearest.ts";
import type { Part } from "../../geometry/solid.ts";
import { isVector, type Vector } from "../../geometry/vectors.ts";

export type PaletteKeys = Pick<ReadonlySet<string>, "has" | "keys">;

/** Studio clamps a size to this range without a word. */
export const MIN_SIZE = 0.001;
const MAX_SIZE = 2048;
/** Far past any usable place, and well inside what a CFrame can hold. */
const MAX_COORDINATE = 1e9;
const TUPLE_HINT = "A part is [x,y,z, sx,sy,sz, rx,ry,rz, key, shape?, transparency?].";
const PART_FIELDS = ["position", "size", "rotation", "paletteKey", "shape", "transparency"];

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function checkName<Name extends string>(value: unknown, names: readonly Name[], what: string): Name {
  if (names.includes(value as Name)) return value as Name;
  throw invalid(`${what} ${shown(value)} is unknown.`, nearestHint(String(value), names));
}

export function checkFields(record: Record<string, unknown>, names: string[], where: string): void {
  for (const field of Object.keys(record)) checkName(field, names, `${where}: the field`);
}

function isCoordinate(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) <= MAX_COORDINATE;
}

function notAVector(value: unknown, what: string): Failure {
  return invalid(`${what} is ${shown(value)}.`, "Give three numbers, [x, y, z], each within a billion of zero.");
}

export function checkVector(value: unknown, what: string): Vector {
  if (isVector(value) && value.every(isCoordinate)) return value;
  throw notAVector(value, what);
}

export function checkKey(key: unknown, palette: PaletteKeys, where: string): string {
  if (typeof key === "string" && palette.has(key)) return key;
  throw invalid(`${where}: the palette has no key ${shown(key)}.`, nearestHint(String(key), palette.keys()));
}

export function checkPartCount(count: number): void {
  if (count <= MAX_BUILD_PARTS) return;
  throw new Failure(
    "too_large",
    `A build holds at most ${MAX_BUILD_PARTS.toLocaleString("en")} parts.`,
    "Use larger parts, or split the build and place the pieces with import_scene.",
  );
}

/** A checked part from a tuple or an object. */
export function parsePart(given: unknown, palette: PaletteKeys, where: string): Part {
  const tuple = isRecord(given) ? tupleOf(given, where) : given;
  if (!Array.isArray(tuple) || tuple.length < 10 || tuple.length > 12) {
    throw invalid(`${where} is ${shown(given)}.`, TUPLE_HINT);
  }
  for (let slot = 0; slot < 9; slot++) {
    if (!isCoordinate(tuple[slot])) {
      const start = slot - (slot % 3);
      throw notAVector(tuple.slice(start, start + 3), `${where}: the ${PART_FIELDS[start / 3]}`);
    }
  }
  if (Math.min(tuple[3], tuple[4], tuple[5]) < MIN_SIZE || Math.max(tuple[3], tuple[4], tuple[5]) > MAX_SIZE) {
    throw invalid(
      `${where}: the size is ${shown(tuple.slice(3, 6))}.`,
      `Each side must be positive, from ${MIN_SIZE} to ${MAX_SIZE} studs.`,
    );
  }
  checkKey(tuple[9], palette, where);
  const part = tuple.slice(0, 10) as Part;
  // Some files hold the transparency in the shape's slot.
  const [shape, transparency] =
    tuple.length === 11 && typeof tuple[10] === "number" ? [null, tuple[10]] : tuple.slice(10);
  if (shape != null || transparency != null) part.push(checkName(shape ?? "Block", SHAPES, `${where}: the shape`));
  if (transparency == null) return part;
  if (typeof transparency !== "number" || !(transparency >= 0 && transparency <= 1)) {
    throw invalid(`${where}: the transparency is ${shown(transparency)}.`, "Give a number from 0 to 1.");
  }
  part.push(transparency);
  return part;
}

function tupleOf(part: Record<string, unknown>, where: string): unknown[] {
  checkFields(part, PART_FIELDS, where);
  return [
    ...checkVector(part.position, `${where}.position`),
    ...checkVector(part.size, `${where}.size`),
    ...checkVector(part.rotation ?? [0, 0, 0], `${where}.rotation`),
    part.paletteKey,
    part.shape,
    part.transparency,
  ];
}

export function parseParts(given: unknown, palette: PaletteKeys): Part[] {
  if (!Array.isArray(given) || given.length === 0) throw invalid("The build has no list of parts.", TUPLE_HINT);
  checkPartCount(given.length);
  return given.map((part, index) => parsePart(part, palette, `parts[${index}]`));
}
