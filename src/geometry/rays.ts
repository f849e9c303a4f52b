// Where a ray enters a shape. One that starts inside does not.
import type { Box, Solid } from "./solid.ts";
import type { Impact } from "./sweeps.ts";
import { add, cross, dot, rotate, scale, subtract, unit, unrotate, type Vector } from "./vectors.ts";

const AXES: Vector[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const FACES: Vector[] = AXES.flatMap((axis) => [axis, subtract([0, 0, 0], axis)]);

/** Whether the first `limit` of a ray's way passes through a box that is grown by `reach` on each side. */
export function rayMeetsBox(origin: Vector, way: Vector, limit: number, { min, max }: Box, reach: Vector): boolean {
  let enter = 0;
  let exit = limit;
  for (let axis = 0; axis < 3; axis++) {
    const low = min[axis] - reach[axis] - origin[axis];
    const high = max[axis] + reach[axis] - origin[axis];
    if (way[axis] === 0) {
      if (low > 0 || high < 0) return false;
    } else {
      enter = Math.max(enter, (way[axis] > 0 ? low : high) / way[axis]);
      exit = Math.min(exit, (way[axis] > 0 ? high : low) / way[axis]);
    }
  }
  return enter <= exit;
}

export function rayIntoSolid(
  origin: Vector,
  way: Vector,
  { shape, centre, rotation, half }: Solid,
): Impact | undefined {
  const from = unrotate(rotation, subtract(origin, centre));
  const along = unrotate(rotation, way);
  let enter = -Infinity;
  let exit = 1;
  let normal = FACES[0];
  const clip = (face: Vector, offset: number): void => {
    const speed = dot(face, along);
    const gap = offset - dot(face, from);
    if (speed > 0) exit = Math.min(exit, gap / speed);
    else if (speed === 0 && gap < 0) exit = -Infinity;
    else if (speed < 0 && gap / speed > enter) [enter, normal] = [gap / speed, face];
  };
  if (shape === "Ball" || shape === "Cylinder") {
    const across = (vector: Vector): Vector => (shape === "Ball" ? vector : [0, vector[1], vector[2]]);
    const [start, step] = [across(from), across(along)];
    const [a, b, c] = [dot(step, step), dot(start, step), dot(start, start) - half[1] ** 2];
    if (a === 0 ? c > 0 : b * b < a * c) return undefined;
    if (a > 0) {
      const root = Math.sqrt(b * b - a * c);
      [enter, exit] = [(-b - root) / a, Math.min(1, (root - b) / a)];
      normal = unit(add(start, scale(step, enter)));
    }
  }
  const flatFaces = shape === "Ball" ? 0 : shape === "Cylinder" ? 2 : 6;
  for (let face = 0; face < flatFaces; face++) clip(FACES[face], half[face >> 1]);
  if (shape === "Wedge") clip(unit([0, half[2], -half[1]]), 0);
  if (shape === "CornerWedge") {
    clip(unit([0, half[2], half[1]]), 0);
    clip(unit([-half[1], half[0], 0]), 0);
  }
  if (!(enter >= 0 && enter <= exit)) return undefined;
  return { fraction: enter, point: add(origin, scale(way, enter)), normal: rotate(rotation, normal) };
}

/** Only the side from which the corners run anticlockwise is hit. */
export function rayIntoTriangle(origin: Vector, way: Vector, corners: Vector[]): Impact | undefined {
  const normal = unit(cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0])));
  const fraction = dot(normal, subtract(corners[0], origin)) / dot(normal, way);
  if (!(dot(normal, way) < 0 && fraction >= 0 && fraction <= 1)) return undefined;
  const point = add(origin, scale(way, fraction));
  const isInside = corners.every(
    (corner, at) => dot(normal, cross(subtract(corners[(at + 1) % 3], corner), subtract(point, corner))) >= -1e-9,
  );
  return isInside ? { fraction, point, normal } : undefined;
}
