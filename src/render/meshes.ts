import type { Shape } from "../geometry/solid.ts";
import { cross, dot, scale, subtract, unit, type Vector } from "../geometry/vectors.ts";

/** A convex shape that fills the cube from -1 to 1. */
export interface Mesh {
  /** The x, y and z of each corner in turn. */
  corners: Float64Array;
  faces: Face[];
}

export interface Face {
  /** Indexes into the mesh's corners, in order around the face. */
  loop: number[];
  /** Outward. */
  normal: Float64Array;
  /** Faces of one curved surface share a number, so that no edge is drawn between them. */
  surface: number;
}

/** The number of a cylinder's side and of a ball's skin. Flat faces count up from 0. */
export const CURVED = 7;
export const SURFACES_PER_PART = 8;

function mesh(corners: Vector[], flatLoops: number[][], curvedLoops: number[][] = []): Mesh {
  const face = (loop: number[], surface: number): Face => {
    const [a, b, c] = loop.map((index) => corners[index]);
    const normal = unit(cross(subtract(b, a), subtract(c, a)));
    const pointsInward = corners.some((corner) => dot(subtract(corner, a), normal) > 1e-9);
    return { loop, surface, normal: Float64Array.from(scale(normal, pointsInward ? -1 : 1)) };
  };
  return {
    corners: Float64Array.from(corners.flat()),
    faces: [...flatLoops.map(face), ...curvedLoops.map((loop) => face(loop, CURVED))],
  };
}

/** An outline in Y and Z, drawn out along X. */
function prism(outline: [y: number, z: number][], sides: "flat" | "curved"): Mesh {
  const count = outline.length;
  const corners = [-1, 1].flatMap((x) => outline.map(([y, z]): Vector => [x, y, z]));
  const ends = [0, count].map((start) => outline.map((_, index) => start + index));
  const around = outline.map((_, index) => [index, (index + 1) % count, ((index + 1) % count) + count, index + count]);
  return sides === "flat" ? mesh(corners, [...ends, ...around]) : mesh(corners, ends, around);
}

function cylinder(sides: number): Mesh {
  const angles = Array.from({ length: sides }, (_, index) => (index * 2 * Math.PI) / sides);
  return prism(
    angles.map((angle) => [Math.cos(angle), Math.sin(angle)]),
    "curved",
  );
}

function ball(rings: number): Mesh {
  const sides = rings * 2;
  const corners = Array.from({ length: (rings + 1) * sides }, (_, index): Vector => {
    // Short of the poles, where a face would lose the corner that its normal needs.
    const tilt = Math.PI * Math.min(0.999, Math.max(0.001, Math.floor(index / sides) / rings));
    const turn = (index * 2 * Math.PI) / sides;
    return [Math.sin(tilt) * Math.cos(turn), Math.cos(tilt), Math.sin(tilt) * Math.sin(turn)];
  });
  const loops = Array.from({ length: rings * sides }, (_, index) => {
    const next = index - (index % sides) + ((index + 1) % sides);
    return [index, next, next + sides, index + sides];
  });
  return mesh(corners, [], loops);
}

export const SMALL_CYLINDER = cylinder(8);
/** A view in perspective needs these. A parallel one draws a ball exactly. */
export const [SMALL_BALL, BALL] = [ball(4), ball(12)];

// biome-ignore format: one shape to a line
export const MESHES: Record<Exclude<Shape, "Ball">, Mesh> = {
  Block: prism([[-1, -1], [-1, 1], [1, 1], [1, -1]], "flat"),
  Wedge: prism([[-1, -1], [-1, 1], [1, 1]], "flat"),
  Cylinder: cylinder(40),
  CornerWedge: mesh(
    [[-1, -1, -1], [1, -1, -1], [1, -1, 1], [-1, -1, 1], [1, 1, -1]],
    [[0, 1, 2, 3], [0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4]],
  ),
};
