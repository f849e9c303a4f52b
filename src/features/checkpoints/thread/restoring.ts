import { type Change, countsLine } from "../../../compare/index.ts";
import { briefLines } from "../../../compare/summary.ts";
import type { Restoration } from "../../../contract/checkpoints.ts";
import type { RbxInstance } from "../../../rbxm/index.ts";
import { Planner } from "./plan.ts";
import { Scope } from "./scope.ts";
import { compareSides, type Sides, type SidesInput } from "./sides.ts";

const LINES_SHOWN = 20;

export interface Touched {
  path: string;
  /** From `game` down. */
  names: string[];
}

export interface Plan {
  /** Absent where there is nothing to do. */
  restoration?: Restoration;
  summary: string;
  reverted: string[];
  notRestored?: string[];
  touched: Touched[];
  /** The paths to check afterwards. */
  scope?: string[];
}

function linesOf(changes: Change[], { describer }: Sides): string[] | undefined {
  return changes.length > 0 ? briefLines(changes, describer, LINES_SHOWN) : undefined;
}

export function plan(input: SidesInput & { listsTouched: boolean }): Plan {
  const sides = compareSides(input);
  const scope = new Scope(sides, input.paths);
  const changes = scope.changes();
  const planner = new Planner(sides, scope);
  const restoration = planner.plan();
  const touched = input.listsTouched ? planner.touched.map((instance) => located(instance, sides)) : [];
  return {
    restoration,
    summary: countsLine(changes),
    reverted: linesOf(changes, sides) ?? [],
    notRestored: linesOf(planner.stuck, sides),
    touched: [...new Map(touched.map((each) => [each.path, each])).values()],
    scope: scope.earlierPaths,
  };
}

function located(instance: RbxInstance, { before, after, describer }: Sides): Touched {
  const [tree, paths] = before.parents.has(instance) ? [before, describer.earlier] : [after, describer.later];
  const names: string[] = [];
  for (let each = instance; each !== tree.top; each = tree.parents.get(each) as RbxInstance) names.push(each.name);
  return { path: paths.of(instance), names: names.reverse() };
}

/** What still differs after a restore. */
export function check(input: SidesInput): string[] | undefined {
  const sides = compareSides(input);
  return linesOf(new Scope(sides, input.paths).changes(), sides);
}
