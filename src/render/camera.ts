import type { Box } from "../geometry/solid.ts";
import {
  add,
  cross,
  midpoint,
  type Rotation,
  rotate,
  scale,
  subtract,
  unit,
  unrotate,
  type Vector,
} from "../geometry/vectors.ts";

/** Right, down and forward, for a viewer who stands in the direction `from`. From straight above, -Z is up. */
export function axesFrom(from: Vector): Rotation {
  const forward = unit(scale(from, -1));
  const right = unit(cross(forward, from[0] === 0 && from[2] === 0 ? [0, 0, -1] : [0, 1, 0]));
  return [right, cross(forward, right), forward];
}

/** An orthographic camera. Screen space is x, y and depth, all in pixels. */
export class Camera {
  /** Pixels per stud. */
  readonly zoom: number;
  private readonly shift: Vector;

  /** `extent` is measured along `axes`, and fills the share `filling` of the screen. */
  constructor(
    readonly axes: Rotation,
    extent: Box,
    readonly width: number,
    readonly height: number,
    filling: number,
  ) {
    const size = subtract(extent.max, extent.min);
    this.zoom = filling * Math.min(width / size[0], height / size[1]);
    // Off the pixel grid, where rounding would open seams between parts that meet exactly.
    this.shift = subtract(
      [width / 2 - 0.4873, height / 2 - 0.5127, 0],
      scale(midpoint(extent.min, extent.max), this.zoom),
    );
  }

  toScreen(point: Vector): Vector {
    return add(scale(rotate(this.axes, point), this.zoom), this.shift);
  }

  toWorld(point: Vector): Vector {
    return unrotate(this.axes, scale(subtract(point, this.shift), 1 / this.zoom));
  }
}

/** A function of screen space that is linear, as every world coordinate is: `x·[0] + y·[1] + depth·[2] + [3]`. */
export type Linear = Float64Array;

/** The three coordinates of a linear mapping, in a form that costs no allocation per pixel. */
export function linearOf(map: (point: Vector) => Vector): Linear[] {
  const zero = map([0, 0, 0]);
  const [x, y, depth] = [map([1, 0, 0]), map([0, 1, 0]), map([0, 0, 1])].map((point) => subtract(point, zero));
  return zero.map((constant, axis) => Float64Array.of(x[axis], y[axis], depth[axis], constant));
}

export function valueAt(linear: Linear, x: number, y: number, depth: number): number {
  return linear[0] * x + linear[1] * y + linear[2] * depth + linear[3];
}
