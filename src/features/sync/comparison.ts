import type { Agreed, ScriptFile } from "./mirror.ts";
import { Layout, type ScriptClass, stepsOf } from "./names.ts";
import type { PlaceNode } from "./place-tree.ts";

/** One script, as each side has it. */
export interface Pair {
  key: string;
  /** Where its file is, or would go. */
  path: string;
  script?: PlaceNode;
  file?: ScriptFile;
  state: "inStep" | "toPull" | "toPush" | "conflict" | "skipped";
  reason?: string;
}

export function contentOf(side: PlaceNode | ScriptFile | undefined): string | undefined {
  return side && `${side.className} ${side.revision}`;
}

export interface Comparison {
  pairs: Pair[];
  layout: Layout;
  nodes: Map<string, PlaceNode>;
}

/** Compares each side with what they last agreed on. `ownerOf` names whatever else syncs a script. */
export function compare(
  nodes: Map<string, PlaceNode>,
  files: Map<string, ScriptFile>,
  agreed: Agreed,
  ownerOf: (names: string[]) => string | undefined,
): Comparison {
  const keys = new Set([...nodes.values().flatMap(({ key, revision }) => (revision ? [key] : [])), ...files.keys()]);
  const layout = new Layout(keys);
  const pairs = [...keys].map((key): Pair => {
    const [node, file] = [nodes.get(key), files.get(key)];
    const script = node?.revision ? node : undefined;
    const pair = { key, script, file, path: file?.path ?? layout.pathOf(key, script?.className as ScriptClass) };
    const leftAlone = script?.leftAlone ?? ownerOf((node?.steps ?? stepsOf(key)).map(([name]) => name));
    if (leftAlone) return { ...pair, state: "skipped", reason: leftAlone };
    const conflict = (reason: string): Pair => ({ ...pair, state: "conflict", reason });
    if (file?.problem) return conflict(file.problem);
    const [inPlace, onDisk, before] = [contentOf(script), contentOf(file), agreed[key]];
    if (inPlace === onDisk) return { ...pair, state: "inStep" };
    if (onDisk === before?.content) return { ...pair, state: "toPull" };
    if (inPlace !== before?.content) {
      const gone = !script
        ? "was removed from the place and edited here"
        : !file
          ? "was deleted here and edited in the place"
          : "changed on both sides";
      return conflict(`it ${gone}. Make the two sides agree.`);
    }
    if (script && script.namesakeCounts !== before?.namesakes) {
      return conflict(
        "an instance of the same name came or went in the place, so this file may now stand for another script.",
      );
    }
    if (node && !script) return conflict(`a ${node.className} of that name is in the place. Rename one of them.`);
    if (
      !script &&
      stepsOf(key).some(([, rank], depth, steps) => rank > 1 && !nodes.has(JSON.stringify(steps.slice(0, depth + 1))))
    ) {
      return conflict("its path has a number after ~ that nothing in the place has. Rename it.");
    }
    return { ...pair, state: "toPush" };
  });
  return { pairs, layout, nodes };
}

export function describe({ path, state, script, file, reason }: Pair): string {
  if (reason) return `${path}: ${reason}`;
  const [from, to] = state === "toPull" ? [script, file] : [file, script];
  return `${path}${!from ? " (deleted)" : !to ? " (new)" : ""}`;
}
