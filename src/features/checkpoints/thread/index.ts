import { countsLine } from "../../../compare/index.ts";
import type { ChangeItem } from "../../../contract/changes.ts";
import { splitItem } from "./pages.ts";
import { check, plan } from "./restoring.ts";
import { review } from "./review.ts";
import { Scope } from "./scope.ts";
import { compareSides, type SidesInput } from "./sides.ts";

function diff(input: SidesInput): { summary: string; total: number; changes: ChangeItem[] } {
  const sides = compareSides(input);
  const changes = new Scope(sides, input.paths).changes();
  const items = changes.flatMap((change) => splitItem(sides.describer.describe(change)));
  return { summary: countsLine(changes), total: changes.length, changes: items };
}

export const JOBS = { diff, plan, check, review };

export function runJob({ name, input }: { name: keyof typeof JOBS; input: never }): unknown {
  return JOBS[name](input);
}
