// The gap between two convex shapes, and where a moving one first meets another.
import { type Nearest, nearestToOrigin } from "./distance.ts";
import { farthest, type Solid } from "./solid.ts";
import { add, dot, length, scale, subtract, type Vector } from "./vectors.ts";

const MAX_STEPS = 40;
/** A sweep stops this far short, where the gap still has a direction. */
const SKIN = 2e-5;

/** Everything within `radius` of a convex core. */
export interface Convex {
  farthest(direction: Vector): Vector;
  radius: number;
}

export function convexOf(solid: Solid): Convex {
  if (solid.shape === "Ball") return { farthest: () => solid.centre, radius: solid.half[0] };
  return { farthest: (direction) => farthest(solid, direction), radius: 0 };
}

export function hullOf(corners: Vector[]): Convex {
  return {
    farthest: (direction) =>
      corners.reduce((best, each) => (dot(each, direction) > dot(best, direction) ? each : best)),
    radius: 0,
  };
}

export interface Gap {
  /** Zero or less where they overlap. */
  distance: number;
  /** The second shape's nearest point, and its normal there. */
  point: Vector;
  normal: Vector;
}

/** The gap between `a`, moved by `offset`, and `b`. */
export function gapBetween(a: Convex, b: Convex, offset: Vector = [0, 0, 0]): Gap {
  const onB = new Map<Vector, Vector>();
  const cornerAgainst = (direction: Vector): Vector => {
    const point = b.farthest(direction);
    const corner = subtract(add(a.farthest(scale(direction, -1)), offset), point);
    onB.set(corner, point);
    return corner;
  };
  const first = cornerAgainst([0, 1, 0]);
  let nearest: Nearest = { point: first, corners: [first], weights: [] };
  let apart = length(first);
  for (let step = 0; step < MAX_STEPS && apart > 1e-7 && nearest.corners.length < 4; step++) {
    const corner = cornerAgainst(nearest.point);
    if (apart - dot(corner, nearest.point) / apart < 1e-6) break;
    const next = nearestToOrigin([corner, ...nearest.corners]);
    if (!(length(next.point) < apart)) break;
    nearest = next;
    apart = length(next.point);
  }
  const [start, ...others] = nearest.corners.map((corner) => onB.get(corner) as Vector);
  const core = others.reduce((sum, each, at) => add(sum, scale(subtract(each, start), nearest.weights[at])), start);
  if (apart <= 1e-7 || others.length === 3) return { distance: -a.radius - b.radius, point: core, normal: [0, 1, 0] };
  const normal = scale(nearest.point, 1 / apart);
  return { distance: apart - a.radius - b.radius, point: add(core, scale(normal, b.radius)), normal };
}

export interface Impact {
  /** The part of the way that was travelled. */
  fraction: number;
  point: Vector;
  normal: Vector;
}

/** Where `a` first meets `b` on its way. Shapes that overlap from the start do not meet. */
export function sweep(a: Convex, way: Vector, b: Convex): Impact | undefined {
  let fraction = 0;
  for (let step = 0; step < MAX_STEPS; step++) {
    const { distance, point, normal } = gapBetween(a, b, scale(way, fraction));
    const closing = -dot(way, normal);
    if (step === 0 && distance <= 0) return undefined;
    if (distance < 2 * SKIN && (step > 0 || closing > 0)) return { fraction, point, normal };
    fraction += (distance - SKIN) / closing;
    if (!(closing > 0) || fraction > 1) return undefined;
  }
  return undefined;
}
