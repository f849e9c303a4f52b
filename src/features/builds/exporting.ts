import type { Static } from "@sinclair/typebox";
import { SHAPES } from "../../contract/build-format.ts";
import type { readParts } from "../../contract/builds.ts";
import type { Part } from "../../geometry/solid.ts";
import { boxAround } from "../../geometry/solid.ts";
import {
  midpoint,
  type Rotation,
  round,
  roundVector,
  subtract,
  toOrientation,
  type Vector,
} from "../../geometry/vectors.ts";
import { UNSAFE_CHARACTERS } from "./library.ts";
import { type Palette, paletteEntry, paletteKey } from "./palette.ts";

type Read = Static<typeof readParts.output>;

const LENGTH_DECIMALS = 4;
/** Enough to keep the ends of the longest part within a thousandth of a stud. */
const ANGLE_DECIMALS = 5;

export function defaultId(style: string, instanceName: string): string {
  const name = instanceName
    .toLowerCase()
    .replace(UNSAFE_CHARACTERS, "_")
    .replace(/\s|^\.|\.$/g, "_");
  return `${style}/${name || "unnamed"}`;
}

/** The parts that the plugin read, measured from the middle of their base. */
export function exported({ finishes, parts: rows }: Read): { palette: Palette; parts: Part[]; origin: Vector } {
  const inWorld = rows.map(partOf);
  const { min, max } = boxAround(inWorld);
  const origin = roundVector(midpoint(min, max).with(1, min[1]) as Vector, LENGTH_DECIMALS);
  const parts = inWorld.map(
    ([x, y, z, ...rest]): Part => [...roundVector(subtract([x, y, z], origin), LENGTH_DECIMALS), ...rest],
  );
  const entries = finishes.map(({ color, material, variant }, index) => [
    paletteKey(index),
    paletteEntry(color, material, variant),
  ]);
  return { palette: Object.fromEntries(entries), parts, origin };
}

function partOf(row: number[]): Part {
  const [position, right, up, back, size, [finish, shape, seeThrough]] = [0, 3, 6, 9, 12, 15].map(
    (start) => row.slice(start, start + 3) as Vector,
  );
  const orientation = roundVector(toOrientation([right, up, back] satisfies Rotation), ANGLE_DECIMALS);
  const part: Part = [...position, ...roundVector(size, LENGTH_DECIMALS), ...orientation, paletteKey(finish)];
  // Studio stores any number here, and draws it clamped.
  const transparency = round(Math.min(1, Math.max(0, seeThrough)), LENGTH_DECIMALS);
  if (transparency > 0) part.push(SHAPES[shape], transparency);
  else if (SHAPES[shape] !== "Block") part.push(SHAPES[shape]);
  return part;
}

export function describeLosses(lost: Read["lost"]): string[] {
  return lost.map(({ kind, name, count, example }) => {
    const what = {
      shape: `${count} ${name} saved as plain parts`,
      instance: `${count} ${name} left out`,
      property: `${name} left out on ${count}`,
    }[kind];
    return `${what}, such as ${example}`;
  });
}
