import { allInstances, type RbxInstance } from "../../rbxm/model.ts";
import type { Materialized } from "./records.ts";

const NAMES_SHOWN = 10;

/** The children of `game` as Studio would save them. */
export interface Snapshot extends Materialized {
  /** The full names of the instances that are not Archivable. */
  leftOut: string[];
}

function listed(shown: string[], total: number): string {
  return `${shown.join(", ")}${total > shown.length ? ` and ${total - shown.length} more` : ""}`;
}

/** Says what a file of this snapshot lacks. */
export function lossesOf({ roots, emptied, leftOut }: Snapshot): string | undefined {
  const notes: string[] = [];
  if (leftOut.length > 0) {
    notes.push(
      `These are not Archivable, and are left out with all under them: ${listed(leftOut.slice(0, NAMES_SHOWN), leftOut.length)}.`,
    );
  }
  if (emptied.length > 0) {
    const parents = new Map<RbxInstance, RbxInstance>();
    for (const parent of allInstances(roots)) for (const child of parent.children) parents.set(child, parent);
    const shown = emptied.slice(0, NAMES_SHOWN).map(([instance, property]) => {
      const names: string[] = [];
      for (let each: RbxInstance | undefined = instance; each; each = parents.get(each)) names.unshift(each.name);
      return `${property} of ${names.join(".")}`;
    });
    notes.push(`These point outside the file, and are empty in it: ${listed(shown, emptied.length)}.`);
  }
  return notes.join(" ") || undefined;
}
