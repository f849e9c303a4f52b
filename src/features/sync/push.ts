import type { InputOf } from "../../contract/operation.ts";
import type { pushScripts } from "../../contract/sync.ts";
import { type Comparison, contentOf, describe, type Pair } from "./comparison.ts";
import type { ScriptFile } from "./mirror.ts";
import { keyOf, stepsOf } from "./names.ts";
import type { PlaceNode } from "./place-tree.ts";

type Change = InputOf<typeof pushScripts>["changes"][number];

export interface Push {
  changes: Change[];
  done: string[];
  /** The scripts whose text the push removes from the place or replaces. */
  replaced: Pair[];
}

const isRemoval = ({ script, file }: Pair): boolean => script !== undefined && script.className !== file?.className;
const referenceTo = ({ id, revision }: PlaceNode): Change["script"] => ({ id, revision: revision as string });

/** Deleting a script would take its children too, and the files say nothing of those that are no scripts. */
export function holdBackRemovals({ pairs }: Comparison): void {
  const removed = new Set(pairs.filter((pair) => pair.state === "toPush" && isRemoval(pair)).map(({ key }) => key));
  const goesWhole = (node: PlaceNode): boolean =>
    (node.revision ? removed.has(node.key) : node.className === "Folder") &&
    node.below.length === node.children &&
    node.below.every(goesWhole);
  for (const pair of pairs) {
    if (!removed.has(pair.key) || goesWhole(pair.script as PlaceNode)) continue;
    pair.state = "conflict";
    pair.reason = "its file is gone, but the script holds other instances. Delete or rename it in the place.";
  }
}

/** The changes that bring the files' edits to the place. A file that only moved keeps its instance. */
export function planPush({ pairs, nodes }: Comparison): Push {
  const pending = pairs.filter(({ state }) => state === "toPush");
  const removals = pending.filter(isRemoval);
  const leaving = new Set(removals.map(({ key }) => key));
  const isUnderLeaver = ({ key }: Pair): boolean =>
    stepsOf(key).some((_, depth, steps) => depth > 0 && leaving.has(keyOf(steps.slice(0, depth))));
  const movable = Map.groupBy(
    removals.filter((pair) => !pair.file && pair.script?.children === 0 && !isUnderLeaver(pair)),
    ({ script }) => contentOf(script),
  );
  const moved = new Set<Pair>();
  const changes: Change[] = [];
  const byDepth = pending.filter(({ file }) => file).sort((a, b) => stepsOf(a.key).length - stepsOf(b.key).length);
  for (const pair of byDepth) {
    const { key, script, path } = pair;
    const { source, className } = pair.file as ScriptFile;
    if (script && !isRemoval(pair)) {
      changes.push({ file: path, script: referenceTo(script), source });
      continue;
    }
    const steps = stepsOf(key);
    const prefixes = steps.map((_, depth) => keyOf(steps.slice(0, depth + 1)));
    const known = prefixes.findIndex(
      (prefix, depth) => depth === steps.length - 1 || !nodes.has(prefix) || leaving.has(prefix),
    );
    const destination = {
      ancestor: nodes.get(prefixes[known - 1])?.id,
      names: steps.slice(known).map(([name]) => name),
      className,
    };
    const origin = movable.get(contentOf(pair.file))?.pop();
    if (origin) moved.add(origin);
    changes.push(
      origin
        ? { file: path, script: referenceTo(origin.script as PlaceNode), destination }
        : { file: path, destination, source },
    );
  }
  const removed = removals.filter((pair) => !moved.has(pair));
  const deletions = removed
    .filter((pair) => !isUnderLeaver(pair))
    .map(({ path, script }) => ({ file: path, script: referenceTo(script as PlaceNode) }));
  return {
    changes: [...deletions, ...changes],
    done: pending.map(describe),
    replaced: pending.filter((pair) => pair.script && !moved.has(pair)),
  };
}
