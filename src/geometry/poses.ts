// Places with a rotation: what a CFrame is, on the host.
import { add, compose, type Rotation, rotate, subtract, unrotate, type Vector } from "./vectors.ts";

export interface Pose {
  centre: Vector;
  rotation: Rotation;
}

export type Quaternion = [x: number, y: number, z: number, w: number];

/** From the twelve numbers of `CFrame:GetComponents()`. */
export function poseOf(n: number[], at = 0): Pose {
  const three = (from: number): Vector => [n[at + from], n[at + from + 1], n[at + from + 2]];
  return { centre: three(0), rotation: [three(3), three(6), three(9)] };
}

export const WORLD: Pose = poseOf([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]);

export const axisOf = ({ rotation }: Pose, axis: number): Vector => [
  rotation[0][axis],
  rotation[1][axis],
  rotation[2][axis],
];
export const transposed = (pose: Pose): Rotation => [axisOf(pose, 0), axisOf(pose, 1), axisOf(pose, 2)];
export const pointToWorld = (pose: Pose, point: Vector): Vector => add(pose.centre, rotate(pose.rotation, point));
export const pointToLocal = (pose: Pose, point: Vector): Vector =>
  unrotate(pose.rotation, subtract(point, pose.centre));

export function toWorld(outer: Pose, inner: Pose): Pose {
  return { centre: pointToWorld(outer, inner.centre), rotation: compose(outer.rotation, inner.rotation) };
}

export function toLocal(outer: Pose, pose: Pose): Pose {
  return { centre: pointToLocal(outer, pose.centre), rotation: compose(transposed(outer), pose.rotation) };
}

export const componentsOf = ({ centre, rotation }: Pose): number[] => [
  ...centre,
  ...rotation[0],
  ...rotation[1],
  ...rotation[2],
];

export function arePosesClose(a: Pose, b: Pose, tolerance: number): boolean {
  const others = componentsOf(b);
  return componentsOf(a).every((each, at) => Math.abs(each - others[at]) <= tolerance);
}

export function rotationOf([x, y, z, w]: Quaternion): Rotation {
  const s = 2 / (x * x + y * y + z * z + w * w);
  return [
    [1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)],
    [s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)],
    [s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)],
  ];
}

export function quaternionOf([[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]]: Rotation): Quaternion {
  // Each row is the quaternion times one of its parts, and the largest loses least precision.
  const rows = [
    [1 + xx - yy - zz, xy + yx, xz + zx, zy - yz],
    [xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx],
    [xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy],
    [zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz],
  ];
  const row = rows[[0, 1, 2].reduce((best, at) => (rows[at][at] > rows[best][best] ? at : best), 3)];
  const size = Math.hypot(...row) * (row[3] < 0 ? -1 : 1);
  return row.map((each) => each / size) as Quaternion;
}

/** The axis about which `from` turns into `to`, as long as the angle. */
export function turnBetween(from: Pose, to: Pose): Vector {
  const [x, y, z, w] = quaternionOf(compose(to.rotation, transposed(from)));
  const sine = Math.hypot(x, y, z);
  const factor = sine < 1e-9 ? 2 : (2 * Math.atan2(sine, w)) / sine;
  return [x * factor, y * factor, z * factor];
}
