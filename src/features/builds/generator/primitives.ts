import { invalid, shown } from "../../../contract/errors.ts";
import {
  add,
  DEGREE,
  fromOrientation,
  length,
  midpoint,
  rotate,
  round,
  roundVector,
  scale,
  subtract,
  type Vector,
} from "../../../geometry/vectors.ts";
import { checkPartCount, checkVector, MIN_SIZE } from "../parts.ts";

/** Where primitives put their parts. It checks each one. */
export interface Site {
  add(centre: Vector, size: Vector, key: string, rotation?: Vector, shape?: unknown, transparency?: unknown): void;
  warn(message: string): void;
}

export interface Primitive {
  /** Names ending in `key` are palette keys, and `?` marks optional ones. */
  parameters: string[];
  build(site: Site, ...args: never[]): void;
}

type Builder = (site: Site, ...args: (number & string)[]) => void;
const primitive = (parameters: string, build: Builder): Primitive => ({ parameters: parameters.split(" "), build });

const yawOf = ([dx, , dz]: Vector): number => round(Math.atan2(dx, dz) / DEGREE, 2);
const absolute = ([x, y, z]: Vector): Vector => [Math.abs(x), Math.abs(y), Math.abs(z)];
const PANEL_THICKNESS = 0.5;

/** A box whose length runs between two points. */
function bar(site: Site, from: Vector, to: Vector, width: number, height: number, key: string): void {
  const span = subtract(to, from);
  const pitch = round(-Math.atan2(span[1], Math.hypot(span[0], span[2])) / DEGREE, 2);
  site.add(roundVector(midpoint(from, to), 3), [width, height, round(length(span), 3)], key, [pitch, yawOf(span), 0]);
}

function slab(site: Site, [x, y, z]: Vector, size: Vector, key: string): void {
  site.add([round(x, 3), y, round(z, 3)], size, key);
}

function tiles(site: Site, from: Vector, to: Vector, key: string, tile: Vector): void {
  if (Math.min(...tile) < MIN_SIZE) throw invalid(`fill: the tile is ${shown(tile)}.`, "Each side must be positive.");
  const [xs, ys, zs] = tile.map((side, axis) => {
    const centres: number[] = [];
    const end = Math.max(from[axis], to[axis]);
    for (let at = Math.min(from[axis], to[axis]) + side / 2; at < end; at += side) {
      checkPartCount(centres.push(round(at, 3)));
    }
    return centres;
  });
  if (xs.length * ys.length * zs.length === 0) site.warn(`fill made nothing: the tile ${shown(tile)} does not fit.`);
  else for (const x of xs) for (const y of ys) for (const z of zs) site.add([x, y, z], tile, key);
}

function gableRoof(site: Site, [x, y, z]: Vector, run: number, rise: number, depth: number, key: string): void {
  const pitch = Math.atan2(rise, run);
  // Panels run on past the ridge line until their upper faces meet.
  const slope = Math.hypot(run, rise) + (PANEL_THICKNESS / 2) * Math.tan(pitch);
  const inset = run - (slope / 2) * Math.cos(pitch);
  for (const side of [-1, 1]) {
    const centre: Vector = [x + side * inset, y + (slope / 2) * Math.sin(pitch), z];
    site.add(centre, [slope, PANEL_THICKNESS, depth], key, [0, 0, (-side * pitch) / DEGREE]);
  }
}

/** Four slopes of one pitch: a wedge on each side of the ridge, and a corner wedge at each corner. */
function hipRoof(site: Site, base: Vector, width: number, depth: number, rise: number, key: string): void {
  const run = Math.min(width, depth) / 2;
  const ridge = Math.abs(width - depth);
  for (const turn of width >= depth ? [0, 180] : [90, -90]) {
    const place = (x: number, z: number, size: Vector, yaw: number, shape: string): void => {
      const centre = add(base, rotate(fromOrientation([0, turn, 0]), [x, rise / 2, z]));
      site.add(roundVector(centre, 6), size, key, [0, turn + yaw, 0], shape);
    };
    if (ridge >= MIN_SIZE) place(0, -run / 2, [ridge, rise, run], 0, "Wedge");
    place(-(ridge + run) / 2, run / 2, [run, rise, run], 0, "CornerWedge");
    place(-(ridge + run) / 2, -run / 2, [run, rise, run], -90, "CornerWedge");
  }
}

export const PRIMITIVES: Record<string, Primitive> = {
  part: primitive("x y z sx sy sz key shape? transparency?", (site, x, y, z, sx, sy, sz, key, shape, transparency) =>
    site.add([x, y, z], [sx, sy, sz], key, [0, 0, 0], shape, transparency),
  ),

  rpart: primitive(
    "x y z sx sy sz rx ry rz key shape? transparency?",
    (site, x, y, z, sx, sy, sz, rx, ry, rz, key, shape, transparency) =>
      site.add([x, y, z], [sx, sy, sz], key, [rx, ry, rz], shape, transparency),
  ),

  wall: primitive("x1 z1 x2 z2 height thickness key", (site, x1, z1, x2, z2, height, thickness, key) =>
    bar(site, [x1, height / 2, z1], [x2, height / 2, z2], thickness, height, key),
  ),

  floor: primitive("x1 z1 x2 z2 y thickness key", (site, x1, z1, x2, z2, y, thickness, key) =>
    slab(site, midpoint([x1, y, z1], [x2, y, z2]), [Math.abs(x2 - x1), thickness, Math.abs(z2 - z1)], key),
  ),

  fill: primitive("x1 y1 z1 x2 y2 z2 key tile?", (site, x1, y1, z1, x2, y2, z2, key, tile) => {
    const from: Vector = [x1, y1, z1];
    const to: Vector = [x2, y2, z2];
    if (tile === undefined) site.add(midpoint(from, to), absolute(subtract(to, from)), key);
    else tiles(site, from, to, key, checkVector(tile, "fill: the tile"));
  }),

  beam: primitive("x1 y1 z1 x2 y2 z2 thickness key", (site, x1, y1, z1, x2, y2, z2, thickness, key) =>
    bar(site, [x1, y1, z1], [x2, y2, z2], thickness, thickness, key),
  ),

  room: primitive(
    "x y z w h d wallKey floorKey? ceilKey? thickness?",
    (site, x, y, z, w, h, d, key, floorKey = key, ceilKey = key, given) => {
      const thickness = given ?? 1;
      slab(site, [x, y, z], [w, thickness, d], floorKey);
      slab(site, [x, y + h, z], [w, thickness, d], ceilKey);
      const corner = (sideX: number, sideZ: number): Vector => [x + (sideX * w) / 2, y + h / 2, z + (sideZ * d) / 2];
      for (const side of [-1, 1]) bar(site, corner(side, -1), corner(side, 1), thickness, h, key);
      for (const side of [-1, 1]) bar(site, corner(-1, side), corner(1, side), thickness, h, key);
    },
  ),

  roof: primitive("x y z w d style key overhang?", (site, x, y, z, w, d, style, key, overhang) => {
    const [width, depth] = [w, d].map((side) => side + 2 * (overhang ?? 1));
    if (Math.min(w, d, width, depth) <= 0) {
      throw invalid(
        `roof: it would be ${w} by ${d}, and ${width} by ${depth} with its overhang.`,
        "All must be positive.",
      );
    }
    if (style === "flat") slab(site, [x, y, z], [width, 1, depth], key);
    else if (style === "gable") gableRoof(site, [x, y, z], width / 2, w * 0.3, depth, key);
    else if (style === "hip") hipRoof(site, [x, y, z], width, depth, w / 3, key);
    else site.warn(`roof made nothing: the style ${shown(style)} is not flat, gable or hip.`);
  }),

  stairs: primitive("x1 y1 z1 x2 y2 z2 width key", (site, x1, y1, z1, x2, y2, z2, width, key) => {
    const count = Math.max(2, round(Math.abs(y2 - y1) / 0.5, 0));
    const step: Vector = [(x2 - x1) / count, (y2 - y1) / count, (z2 - z1) / count];
    const size: Vector = [width, Math.abs(step[1]), Math.hypot(x2 - x1, z2 - z1) / count];
    for (let index = 0; index < count; index++) {
      site.add(roundVector(add([x1, y1, z1], scale(step, index + 0.5)), 2), size, key, [0, yawOf(step), 0]);
    }
  }),

  column: primitive("x y z height radius key capKey?", (site, x, y, z, height, radius, key, capKey = key) => {
    site.add([x, y + height / 2, z], [height, 2 * radius, 2 * radius], key, [0, 0, 90], "Cylinder");
    for (const level of [0.25, height - 0.25]) site.add([x, y + level, z], [2.5 * radius, 0.5, 2.5 * radius], capKey);
  }),

  arch: primitive("x y z w h thickness key segments?", (site, x, y, z, w, h, thickness, key, segments) => {
    const count = segments ?? 8;
    if (w <= 0 || h <= 0 || !Number.isInteger(count) || count < 2) {
      throw invalid(
        `arch: it would be ${w} by ${h}, in ${count} segments.`,
        "Give a positive size, and a whole number of segments from 2 up.",
      );
    }
    const leg = h - w / 2;
    if (leg >= MIN_SIZE) {
      for (const side of [-1, 1]) site.add([x + (side * w) / 2, y + leg / 2, z], [thickness, leg, thickness], key);
    }
    // An arch too low for a half circle is a flatter arc, so that its feet stay at y.
    const radius = leg >= 0 ? w / 2 : ((w / 2) ** 2 + h ** 2) / (2 * h);
    const sweep = (2 * Math.atan2(w / 2, Math.max(0, radius - h))) / count;
    const outerLength = (2 * radius + thickness) * Math.tan(sweep / 2);
    for (let index = 0; index < count; index++) {
      const angle = (index + 0.5 - count / 2) * sweep;
      const centre: Vector = [x - radius * Math.sin(angle), y + h - radius * (1 - Math.cos(angle)), z];
      site.add(roundVector(centre, 4), [outerLength, thickness, thickness], key, [0, 0, round(angle / DEGREE, 4)]);
    }
  }),

  fence: primitive("x1 z1 x2 z2 y key postSpacing?", (site, x1, z1, x2, z2, y, key, postSpacing) => {
    const spacing = postSpacing ?? 4;
    if (spacing <= 0) throw invalid(`fence: postSpacing is ${spacing}.`, "It must be positive.");
    const gaps = Math.max(1, round(Math.hypot(x2 - x1, z2 - z1) / spacing, 0));
    for (let post = 0; post <= gaps; post++) {
      site.add([x1 + (x2 - x1) * (post / gaps), y + 1.5, z1 + (z2 - z1) * (post / gaps)], [0.5, 3, 0.5], key);
    }
    bar(site, [x1, y + 0.5, z1], [x2, y + 0.5, z2], 0.3, 1, key);
    bar(site, [x1, y + 2.5, z1], [x2, y + 2.5, z2], 0.3, 0.3, key);
  }),

  pew: primitive("x y z w d seatKey legKey?", (site, x, y, z, w, d, seatKey, legKey = seatKey) => {
    site.add([x, y + 1.5, z], [w, 0.3, d], seatKey);
    site.add([x, y + 2.5, z - d / 2 + 0.15], [w, 2, 0.3], seatKey);
    for (const side of [-1, 1]) site.add([x + side * (w / 2 - 0.25), y + 0.75, z], [0.5, 1.5, d], legKey);
  }),
};
