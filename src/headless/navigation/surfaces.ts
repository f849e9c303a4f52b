import { boxesMeet } from "../../geometry/box-tree.ts";
import { pointToWorld } from "../../geometry/poses.ts";
import type { Box, Solid } from "../../geometry/solid.ts";
import { cross, DEGREE, subtract, unit, type Vector } from "../../geometry/vectors.ts";
import { TERRAIN_MATERIALS } from "../../geometry/voxels.ts";
import type { Part } from "../space/part.ts";
import type { Space } from "../space/space.ts";
import { obstaclesFor } from "./clearance.ts";

const STEEPEST_DEGREES = 60;
const ROUND_SIDES = 12;
/** Detour has 64 areas, of which the first cannot be walked on. */
const MOST_AREAS = 63;

/** What a piece of the world is to an agent. */
export interface Surfaces {
  /** Nine numbers for each triangle, and an area for each. */
  corners: number[];
  areas: number[];
  /** Volumes in which the floor belongs to a modifier's area. */
  zones: { part: Part; area: number }[];
  trusses: Part[];
  /** The label of each area. */
  labels: string[];
}

/** Rings of points in half sizes, which are joined to form a shape's skin. */
function ringsOf({ shape }: Solid): Vector[][] {
  const circle = (x: number, radius: number): Vector[] =>
    Array.from({ length: ROUND_SIDES }, (_, at) => {
      const angle = ((at + 0.5) * 2 * Math.PI) / ROUND_SIDES;
      return [x, radius * Math.cos(angle), radius * Math.sin(angle)];
    });
  if (shape === "Cylinder") return [circle(-1, 0), circle(-1, 1), circle(1, 1), circle(1, 0)];
  if (shape === "Ball")
    return [-3, -2, -1, 0, 1, 2, 3].map((step) => circle(Math.sin(step * 30 * DEGREE), Math.cos(step * 30 * DEGREE)));
  const base: Vector[] = [
    [-1, -1, -1],
    [-1, -1, 1],
    [1, -1, 1],
    [1, -1, -1],
  ];
  const top = base.map(
    ([x, , z]): Vector => (shape === "Block" ? [x, 1, z] : shape === "Wedge" ? [x, 1, 1] : [1, 1, -1]),
  );
  return [base.map(() => base[0]), base, top, top.map(() => top[0])];
}

function trianglesOf(solid: Solid): Vector[][] {
  const rings = ringsOf(solid).map((ring) =>
    ring.map((point) => pointToWorld(solid, point.map((each, axis) => each * solid.half[axis]) as Vector)),
  );
  return rings.slice(1).flatMap((ring, index) =>
    ring.flatMap((point, at) => {
      const [next, below] = [(at + 1) % ring.length, rings[index]];
      return [
        [below[at], below[next], ring[next]],
        [below[at], ring[next], point],
      ];
    }),
  );
}

export function areaFor({ labels }: Surfaces, label: string): number {
  if (!labels.includes(label) && labels.length <= MOST_AREAS) labels.push(label);
  return Math.max(labels.indexOf(label), 1);
}

export function surfacesIn(space: Space, agent: PathAgent, box: Box): Surfaces {
  const surfaces: Surfaces = { corners: [], areas: [], zones: [], trusses: [], labels: ["\0", ""] };
  const add = ([a, b, c]: Vector[], label: string): void => {
    const normal = unit(cross(subtract(b, a), subtract(c, a)));
    if (!normal.some(Boolean)) return;
    surfaces.corners.push(...a, ...b, ...c);
    surfaces.areas.push(normal[1] >= Math.cos(STEEPEST_DEGREES * DEGREE) - 1e-6 ? areaFor(surfaces, label) : 0);
  };
  const isObstacle = obstaclesFor(agent);
  const labelled = new Map(agent.modifiers.filter(({ label }) => label !== "").map(({ part, label }) => [part, label]));
  for (const part of space.near(box, 0, () => true).sort((a, b) => a.id - b.id)) {
    const label = part.lineage.map((id) => labelled.get(id)).find(Boolean);
    if (!isObstacle(part)) {
      if (label) surfaces.zones.push({ part, area: areaFor(surfaces, label) });
      continue;
    }
    if (part.className === "TrussPart") surfaces.trusses.push(part);
    for (const triangle of trianglesOf(part.solid)) add(triangle, label ?? part.material);
  }
  for (const layer of ["solid", "water"] as const) {
    for (const face of space.ground.faces((other) => boxesMeet(box, other, 0), layer))
      add(face.corners, TERRAIN_MATERIALS[face.material]);
  }
  return surfaces;
}
