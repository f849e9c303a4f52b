import type { Box } from "../../geometry/solid.ts";
import {
  add,
  DEGREE,
  length,
  midpoint,
  type Rotation,
  scale,
  subtract,
  unit,
  type Vector,
} from "../../geometry/vectors.ts";
import { axesFrom } from "../camera.ts";
import { frameOf } from "./figures.ts";

/** Where a camera stands and how it is turned. */
export interface Viewpoint {
  eye: Vector;
  /** Right, down and forward. */
  axes: Rotation;
  /** From the top of the picture to its bottom, in degrees. */
  fieldOfView: number;
}

/** A viewpoint with a picture's size. `focal` is the pixels to a stud: at one stud away, or everywhere if parallel. */
export interface Lens extends Omit<Viewpoint, "fieldOfView"> {
  width: number;
  height: number;
  focal: number;
  isParallel?: boolean;
}

export const USUAL_FIELD_OF_VIEW = 70;

export function lensOf({ eye, axes, fieldOfView }: Viewpoint, width: number, height: number): Lens {
  return { eye, axes, width, height, focal: height / 2 / Math.tan((fieldOfView * DEGREE) / 2) };
}

export function fromCFrame(components: number[], fieldOfView: number): Viewpoint {
  const { centre, rotation } = frameOf(components);
  const column = (axis: number, sign: number): Vector => rotation.map((row) => row[axis] * sign) as Vector;
  return { eye: centre, axes: [column(0, 1), column(1, -1), column(2, -1)], fieldOfView };
}

export function lookingAt(eye: Vector, point: Vector, fieldOfView: number = USUAL_FIELD_OF_VIEW): Viewpoint {
  return { eye, axes: axesFrom(subtract(eye, point)), fieldOfView };
}

/** From above one corner, far enough away to see all of the box. */
export function around({ min, max }: Box, fieldOfView: number = USUAL_FIELD_OF_VIEW): Viewpoint {
  const distance = (length(subtract(max, min)) / 2 / Math.sin((fieldOfView * DEGREE) / 2)) * 1.1;
  const centre = midpoint(min, max);
  return lookingAt(add(centre, scale(unit([1, 0.7, 1]), distance)), centre, fieldOfView);
}

/** Writes the point that a pixel shows, `depth` studs ahead of the eye. */
export function pointAt(
  { eye, axes, width, height, focal }: Lens,
  x: number,
  y: number,
  depth: number,
  into: Float64Array,
): void {
  const right = ((x + 0.5 - width / 2) / focal) * depth;
  const down = ((y + 0.5 - height / 2) / focal) * depth;
  for (let axis = 0; axis < 3; axis++) {
    into[axis] = eye[axis] + axes[0][axis] * right + axes[1][axis] * down + axes[2][axis] * depth;
  }
}
