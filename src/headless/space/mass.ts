import { axisOf, type Pose, pointToWorld, toLocal } from "../../geometry/poses.ts";
import type { Shape, Solid } from "../../geometry/solid.ts";
import { add, dot, type Rotation, scale, subtract, type Vector } from "../../geometry/vectors.ts";
import type { Part } from "./part.ts";

/** In half sizes: the share of its box that a shape fills, its centroid, and its mean square spread on each axis. */
const FORMS: Record<Shape, { share: number; centroid: Vector; spread: Vector }> = {
  Block: { share: 1, centroid: [0, 0, 0], spread: [1 / 3, 1 / 3, 1 / 3] },
  Ball: { share: Math.PI / 6, centroid: [0, 0, 0], spread: [1 / 5, 1 / 5, 1 / 5] },
  Cylinder: { share: Math.PI / 4, centroid: [0, 0, 0], spread: [1 / 3, 1 / 4, 1 / 4] },
  Wedge: { share: 1 / 2, centroid: [0, -1 / 3, 1 / 3], spread: [1 / 3, 2 / 9, 2 / 9] },
  CornerWedge: { share: 1 / 3, centroid: [1 / 4, -1 / 2, -1 / 4], spread: [19 / 80, 3 / 20, 19 / 80] },
};

export const volumeOf = ({ shape, half }: Solid): number => FORMS[shape].share * 8 * half[0] * half[1] * half[2];

export interface Mass {
  mass: number;
  centre: Vector;
  inertia: Rotation;
}

/** The mass of an assembly, in the space of `frame`. A massless part counts only as its root. */
export function massOf(parts: Part[], frame: Pose): Mass {
  const pieces = parts
    .filter((part) => !part.isMassless || part.id === part.assemblyRoot || parts.length === 1)
    .map(({ solid, physique }) => {
      const pose = toLocal(frame, solid);
      const { centroid, spread } = FORMS[solid.shape];
      return {
        mass: Math.max(volumeOf(solid) * physique[0], 1e-9),
        centre: pointToWorld(pose, centroid.map((each, axis) => each * solid.half[axis]) as Vector),
        arms: spread.map((each, axis) => scale(axisOf(pose, axis), Math.sqrt(each) * solid.half[axis])),
      };
    });
  const mass = pieces.reduce((sum, piece) => sum + piece.mass, 0);
  const centre = pieces.reduce<Vector>((sum, piece) => add(sum, scale(piece.centre, piece.mass / mass)), [0, 0, 0]);
  const inertia = [0, 1, 2].map(() => [0, 0, 0]) as Rotation;
  for (const piece of pieces) {
    for (const arm of [...piece.arms, subtract(piece.centre, centre)]) {
      for (let row = 0; row < 3; row++) {
        inertia[row] = subtract(inertia[row], scale(arm, piece.mass * arm[row]));
        inertia[row][row] += piece.mass * dot(arm, arm);
      }
    }
  }
  return { mass, centre, inertia };
}
