import type { RbxInstance } from "../rbxm/index.ts";
import { type Comparison, compareTrees } from "./comparison.ts";
import { Tree } from "./tree.ts";

export { type Change, type Comparison, compareTrees } from "./comparison.ts";
export { Describer } from "./describe.ts";
export { countsLine, summarize } from "./summary.ts";
export { Tree } from "./tree.ts";

/** Compares two places or models by their roots. It takes about a second for 100,000 instances, so use a thread. */
export function compare(before: readonly RbxInstance[], after: readonly RbxInstance[]): Comparison {
  return compareTrees(new Tree(before), new Tree(after));
}
