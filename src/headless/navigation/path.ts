import { Detour, init } from "recast-navigation";
import { type Box, unionOf } from "../../geometry/solid.ts";
import { add, length, scale, subtract, type Vector } from "../../geometry/vectors.ts";
import type { Space } from "../space/space.ts";
import { obstaclesFor } from "./clearance.ts";
import { floorNear, pointOf } from "./links.ts";
import { buildMesh, freeMesh, type Mesh } from "./mesh.ts";
import { surfacesIn } from "./surfaces.ts";

/** Roblox finds no path between points that are farther apart. */
const LONGEST_PATH = 3000;
/** The search looks this far around its two ends, and farther only if it finds no way. */
const MARGINS = [24, 96, 256];
const MOST_POINTS = 4096;
const MOST_MESHES = 8;
/** How far to the side of the mesh, and above it, an end of a path may be. */
const END_REACH: Vector = [4, 8, 4];

/** By a hash of all that went into each, so that an NPC that chases through the same rooms builds them once. */
const meshes = new Map<string, Mesh | undefined>();
let started: Promise<void> | undefined;

function meshAround(space: Space, agent: PathAgent, ends: Vector[], margin: number): Mesh | undefined {
  const { min, max } = unionOf(ends.map((end) => ({ min: end, max: end })));
  const box: Box = {
    min: min.map((each) => (Math.floor(each / margin) - 1) * margin) as Vector,
    max: max.map((each) => (Math.ceil(each / margin) + 1) * margin) as Vector,
  };
  const surfaces = surfacesIn(space, agent, box);
  if (surfaces.areas.length === 0) return undefined;
  const { modifiers: _, spacing: __, costs, ...traits } = agent;
  const facts = [
    box,
    traits,
    Object.entries(costs).sort(),
    surfaces.labels,
    surfaces.zones.map(({ part, area }) => [part.solid, area]),
  ];
  const key = `${Bun.hash(Float32Array.from(surfaces.corners))} ${Bun.hash(Uint8Array.from(surfaces.areas))} ${JSON.stringify(facts)}`;
  if (!meshes.has(key) && meshes.size >= MOST_MESHES) {
    const [[oldest, mesh]] = meshes;
    if (mesh) freeMesh(mesh);
    meshes.delete(oldest);
  }
  return meshes.getOrInsertComputed(key, () => buildMesh(space, surfaces, agent, box));
}

/** The corners of the way, each with the action that leads to it. */
function cornersOn({ query, navMesh, labels, links }: Mesh, ends: Vector[]): PathPoint[] | undefined {
  const [start, goal] = ends.map((end) => floorNear(query, end, END_REACH));
  if (!start || !goal) return undefined;
  const { polys } = query.findPath(start.ref, goal.ref, pointOf(start.point), pointOf(goal.point), {
    maxPathPolys: MOST_POINTS,
  });
  const corridor = [...polys.getHeapView()];
  polys.destroy();
  // Detour also reports success for a way that only comes near.
  if (corridor.at(-1) !== goal.ref) return undefined;
  const found = query.findStraightPath(pointOf(start.point), pointOf(goal.point), corridor, {
    maxStraightPathPoints: MOST_POINTS,
  });
  const { straightPath, straightPathFlags, straightPathRefs } = found;
  const corners = Array.from({ length: found.straightPathCount }, (_, at): PathPoint => {
    const position = [0, 1, 2].map((axis) => straightPath.get(at * 3 + axis));
    const from = straightPathRefs.get(Math.max(at - 1, 0));
    if (at === 0 || !(straightPathFlags.get(at - 1) & Detour.DT_STRAIGHTPATH_OFFMESH_CONNECTION))
      return { position, action: "Walk", label: labels[navMesh.getPolyArea(from).area] ?? "" };
    const { label } = links[navMesh.getOffMeshConnectionByRef(from).userId()];
    return { position, action: label === "Jump" ? "Jump" : label === "Climb" ? "Walk" : "Custom", label };
  });
  for (const list of [straightPath, straightPathFlags, straightPathRefs]) list.destroy();
  return corners;
}

/** Adds points along each walk, and puts them all on the floor, which the mesh only comes near. */
function waypointsFor(space: Space, agent: PathAgent, corners: PathPoint[]): PathPoint[] {
  const isObstacle = obstaclesFor(agent);
  const onFloor = (point: Vector): Vector =>
    space.raycast(add(point, [0, agent.height / 2, 0]), [0, -2 * agent.height, 0], isObstacle, true)?.point ?? point;
  return corners.flatMap((corner, at) => {
    const [from, to] = [corners[Math.max(at - 1, 0)].position, corner.position] as Vector[];
    const isWalk = corner.action === "Walk" && corner.label !== "Climb";
    const count =
      isWalk && agent.spacing > 0
        ? Math.max(1, Math.ceil(length(subtract(to, from)) / Math.max(agent.spacing, 0.5)))
        : 1;
    return Array.from({ length: count }, (_, step) => ({
      ...corner,
      position: onFloor(add(from, scale(subtract(to, from), (step + 1) / count))),
    }));
  });
}

/** No points means no path. */
export async function findPath(space: Space, agent: PathAgent, from: number[], to: number[]): Promise<PathPoint[]> {
  started ??= init();
  await started;
  const ends = [from, to] as Vector[];
  if (!(length(subtract(ends[0], ends[1])) <= LONGEST_PATH)) return [];
  for (const margin of MARGINS) {
    const mesh = meshAround(space, agent, ends, margin);
    // An end that is off the floor stays so, however far the search looks.
    if (!mesh || ends.some((end) => !floorNear(mesh.query, end, END_REACH))) return [];
    const corners = cornersOn(mesh, ends);
    if (corners) return waypointsFor(space, agent, corners);
  }
  return [];
}
