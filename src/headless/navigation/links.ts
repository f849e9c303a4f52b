// The ways between floors that do not join: jumps, trusses and PathfindingLinks.
import type { NavMeshQuery, RecastPolyMesh } from "recast-navigation";
import {
  add,
  fromOrientation,
  length,
  midpoint,
  rotate,
  scale,
  subtract,
  unit,
  type Vector,
} from "../../geometry/vectors.ts";
import type { Part } from "../space/part.ts";
import type { Space } from "../space/space.ts";
import { isClear, obstaclesFor, STEP_HEIGHT } from "./clearance.ts";

// A default character, which is what Roblox's jumps assume.
const WALK_SPEED = 16;
const JUMP_SPEED = 50;
const GRAVITY = 196.2;
const HIGHEST_JUMP = 6.3;
const DEEPEST_DROP = 40;
/** A character takes off and lands about this far beyond where the mesh ends. */
const OVERHANG = 1.5;
const TAKE_OFF_SPACING = 4;
const TURNS = [0, -45, 45].map((degrees) => fromOrientation([0, degrees, 0]));
const NO_INDEX = 0xffff;

export type Link = PathAgent["links"][number];

export const pointOf = ([x, y, z]: number[]): { x: number; y: number; z: number } => ({ x, y, z });
export const numbersOf = ({ x, y, z }: { x: number; y: number; z: number }): Vector => [x, y, z];

export function floorNear(
  query: NavMeshQuery,
  point: Vector,
  reach: Vector,
): { ref: number; point: Vector } | undefined {
  const { nearestRef, nearestPoint } = query.findNearestPoly(pointOf(point), { halfExtents: pointOf(reach) });
  return nearestRef === 0 ? undefined : { ref: nearestRef, point: numbersOf(nearestPoint) };
}

/** Points along the mesh's open edges, each with the direction that leads off it. */
function* brinks(mesh: RecastPolyMesh): Generator<[Vector, Vector]> {
  const [origin, most] = [numbersOf(mesh.bmin()), mesh.nvp()];
  const cornerAt = (index: number): Vector =>
    add(origin, [
      mesh.verts(index * 3) * mesh.cs(),
      mesh.verts(index * 3 + 1) * mesh.ch(),
      mesh.verts(index * 3 + 2) * mesh.cs(),
    ]);
  for (let polygon = 0; polygon < mesh.npolys(); polygon++) {
    const entries = Array.from({ length: 2 * most }, (_, at) => mesh.polys(polygon * 2 * most + at));
    const corners = entries
      .slice(0, most)
      .filter((index) => index !== NO_INDEX)
      .map(cornerAt);
    for (const [at, from] of corners.entries()) {
      if (entries[most + at] !== NO_INDEX) continue;
      const edge = subtract(corners[(at + 1) % corners.length], from);
      const count = Math.ceil(length(edge) / TAKE_OFF_SPACING);
      for (let step = 0; step < count; step++)
        yield [add(from, scale(edge, (step + 0.5) / count)), unit([-edge[2], 0, edge[0]])];
    }
  }
}

const farthestJump = (rise: number): number =>
  OVERHANG + (WALK_SPEED * (JUMP_SPEED + Math.sqrt(Math.max(0, JUMP_SPEED ** 2 - 2 * GRAVITY * rise)))) / GRAVITY;

export function jumpLinks(space: Space, agent: PathAgent, mesh: RecastPolyMesh, query: NavMeshQuery): Link[] {
  const isObstacle = obstaclesFor(agent);
  const links: Link[] = [];
  const up = (point: Vector, height: number): Vector => [point[0], height, point[2]];

  function landing(from: Vector, way: Vector): Vector | undefined {
    for (let distance = 2; distance <= farthestJump(-DEEPEST_DROP); distance += 2) {
      const above = add(from, add(scale(way, distance), [0, HIGHEST_JUMP + 0.5, 0]));
      const floor = space.raycast(above, [0, -HIGHEST_JUMP - DEEPEST_DROP, 0], isObstacle, true);
      const to = floor && floorNear(query, floor.point, [1.5, 1, 1.5])?.point;
      if (!to) continue;
      const [dx, rise, dz] = subtract(to, from);
      const span = Math.hypot(dx, dz);
      if (span < 2 || rise > HIGHEST_JUMP || span > farthestJump(rise)) continue;
      const low = Math.max(from[1], to[1]) + 0.5;
      // Floor all the way is a walk, and needs no jump.
      const isWalk =
        Math.abs(rise) < STEP_HEIGHT &&
        isClear(space, isObstacle, [up(from, low), up(to, low)]) &&
        [0.3, 0.5, 0.7].every((share) =>
          space.raycast(up(add(from, scale([dx, 0, dz], share)), low), [0, -STEP_HEIGHT - 1, 0], isObstacle),
        );
      if (isWalk) return undefined;
      const isOpenAt = (feet: number): boolean =>
        [feet, feet + agent.height].every((height) =>
          isClear(space, isObstacle, [up(from, from[1] + 0.5), up(from, height), up(to, height), up(to, to[1] + 0.5)]),
        );
      if (isOpenAt(low) || (span < farthestJump(HIGHEST_JUMP) + 2 && isOpenAt(from[1] + HIGHEST_JUMP - 1))) return to;
    }
    return undefined;
  }

  for (const [from, outwards] of brinks(mesh)) {
    for (const turn of TURNS) {
      const to = landing(from, rotate(turn, outwards));
      if (to) links.push({ from, to, label: "Jump", isTwoWay: false });
      // Over a level floor or a plain drop, a jump at an angle adds nothing.
      if (to && turn === TURNS[0] && to[1] > from[1] - STEP_HEIGHT) break;
    }
  }
  return links;
}

export function climbLinks(trusses: Part[], query: NavMeshQuery): Link[] {
  return trusses.flatMap(({ box: { min, max } }) => {
    const [x, , z] = midpoint(min, max);
    const [foot, top] = [min[1], max[1]].map((height) => floorNear(query, [x, height, z], [6, 3, 6])?.point);
    return foot && top && top[1] - foot[1] > STEP_HEIGHT
      ? [{ from: foot, to: top, label: "Climb", isTwoWay: true }]
      : [];
  });
}
