import { farthest, type Solid } from "./solid.ts";
import { add, cross, dot, length, scale, subtract, type Vector } from "./vectors.ts";

const MAX_STEPS = 40;

/** Whether two solids come within `gap` of each other, by the Gilbert–Johnson–Keerthi algorithm. */
export function areWithin(a: Solid, b: Solid, gap: number): boolean {
  const towardsOrigin = (from: Vector): Vector => subtract(farthest(a, scale(from, -1)), farthest(b, from));
  const first = towardsOrigin(subtract(a.centre, b.centre));
  let nearest: Nearest = { point: first, corners: [first], weights: [] };
  for (let step = 0; step < MAX_STEPS; step++) {
    const distance = length(nearest.point);
    if (distance <= gap) return true;
    const corner = towardsOrigin(nearest.point);
    if (dot(corner, nearest.point) > gap * distance) return false;
    nearest = nearestToOrigin([corner, ...nearest.corners]);
  }
  // Both bounds have closed in on `gap` itself.
  return true;
}

export interface Nearest {
  point: Vector;
  /** The corners of the face, edge or point on which it lies. */
  corners: Vector[];
  /** How far it lies from the first corner towards each of the others. */
  weights: number[];
}

/** The newest corner comes first, and is always part of the answer. */
export function nearestToOrigin(corners: Vector[]): Nearest {
  const [newest, ...others] = corners;
  const edges = others.map((corner) => subtract(corner, newest));
  const weights = edgeWeights(edges, scale(newest, -1));
  if (weights.every((weight) => weight >= 0) && weights.reduce((sum, weight) => sum + weight, 0) <= 1) {
    return {
      corners,
      weights,
      point: edges.reduce((sum, edge, index) => add(sum, scale(edge, weights[index])), newest),
    };
  }
  return others
    .map((_, index) => nearestToOrigin(corners.toSpliced(index + 1, 1)))
    .reduce((best, other) => (length(other.point) < length(best.point) ? other : best));
}

/** How much of each edge leads nearest to `target`. Not finite where the edges are degenerate. */
function edgeWeights(edges: Vector[], target: Vector): number[] {
  if (edges.length < 2) return edges.map((edge) => dot(target, edge) / dot(edge, edge));
  const [u, v] = edges;
  const normal = cross(u, v);
  const w = edges[2] ?? normal;
  const volume = dot(normal, w);
  return [cross(v, w), cross(w, u), normal].slice(0, edges.length).map((dual) => dot(target, dual) / volume);
}
