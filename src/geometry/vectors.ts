export type Vector = [x: number, y: number, z: number];
/** Row by row, as in `CFrame:GetComponents()`. */
export type Rotation = [Vector, Vector, Vector];

export const DEGREE = Math.PI / 180;

export const add = (a: Vector, b: Vector): Vector => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vector, b: Vector): Vector => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scale = (a: Vector, factor: number): Vector => [a[0] * factor, a[1] * factor, a[2] * factor];
export const midpoint = (a: Vector, b: Vector): Vector => scale(add(a, b), 0.5);
export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: Vector): number => Math.sqrt(dot(a, a));
export const unit = (a: Vector): Vector => scale(a, 1 / (length(a) || 1));
export const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** Halves go up, and zero has no sign. */
export function round(value: number, decimals: number): number {
  const factor = 10 ** decimals;
  return Math.floor(value * factor + 0.5) / factor + 0;
}

export function roundVector(a: Vector, decimals: number): Vector {
  return [round(a[0], decimals), round(a[1], decimals), round(a[2], decimals)];
}

export function isVector(value: unknown): value is Vector {
  return Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);
}

export const rotate = (m: Rotation, a: Vector): Vector => [dot(m[0], a), dot(m[1], a), dot(m[2], a)];

export const unrotate = (m: Rotation, a: Vector): Vector => [
  m[0][0] * a[0] + m[1][0] * a[1] + m[2][0] * a[2],
  m[0][1] * a[0] + m[1][1] * a[1] + m[2][1] * a[2],
  m[0][2] * a[0] + m[1][2] * a[1] + m[2][2] * a[2],
];

/** `inner` first, then `outer`. */
export function compose(outer: Rotation, inner: Rotation): Rotation {
  return [unrotate(inner, outer[0]), unrotate(inner, outer[1]), unrotate(inner, outer[2])];
}

/** Ry·Rx·Rz in degrees, as `BasePart.Orientation`. Every rotation in a build or a scene means this. */
export function fromOrientation([x, y, z]: Vector): Rotation {
  const sx = Math.sin(x * DEGREE);
  const sy = Math.sin(y * DEGREE);
  const sz = Math.sin(z * DEGREE);
  const cx = Math.cos(x * DEGREE);
  const cy = Math.cos(y * DEGREE);
  const cz = Math.cos(z * DEGREE);
  return [
    [cy * cz + sy * sx * sz, sy * sx * cz - cy * sz, sy * cx],
    [cx * sz, cx * cz, -sx],
    [cy * sx * sz - sy * cz, sy * sz + cy * sx * cz, cy * cx],
  ];
}

export function toOrientation([right, up, back]: Rotation): Vector {
  const level = Math.hypot(up[0], up[1]);
  const y = level < 1e-7 ? Math.atan2(-back[0], right[0]) : Math.atan2(right[2], back[2]);
  // Near straight up, y is mostly noise. Taking z from what y leaves over cancels it.
  const [sy, cy] = [Math.sin(y), Math.cos(y)];
  const z = Math.atan2(sy * back[1] - cy * right[1], cy * right[0] - sy * back[0]);
  return scale([Math.atan2(-up[2], level), y, z], 1 / DEGREE);
}
