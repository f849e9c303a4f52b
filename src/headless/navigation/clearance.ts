import { add, subtract, type Vector } from "../../geometry/vectors.ts";
import type { Accepts, Space } from "../space/space.ts";

/** An agent steps over what is lower than this. */
export const STEP_HEIGHT = 2;

/** What an agent must go round: whatever collides, unless a modifier lets it through. */
export function obstaclesFor({ modifiers }: PathAgent): Accepts {
  const open = new Set(modifiers.filter(({ passThrough }) => passThrough).map(({ part }) => part));
  return (part) => part.canCollide && !part.lineage.some((id) => open.has(id));
}

export function isClear(space: Space, isObstacle: Accepts, points: Vector[]): boolean {
  return points.slice(1).every((to, at) => !space.raycast(points[at], subtract(to, points[at]), isObstacle));
}

export function firstBlocked(space: Space, agent: PathAgent, points: PathPoint[], start: number): number {
  const isObstacle = obstaclesFor(agent);
  const atChest = ({ position }: PathPoint): Vector =>
    add(position as Vector, [0, Math.max(agent.height / 2, STEP_HEIGHT + 0.1), 0]);
  return points.findIndex(
    (point, at) =>
      at >= Math.max(start, 1) &&
      point.action === "Walk" &&
      !isClear(space, isObstacle, [points[at - 1], point].map(atChest)),
  );
}
