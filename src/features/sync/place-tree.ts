import type { OutputOf } from "../../contract/operation.ts";
import type { listScriptTree } from "../../contract/sync.ts";
import { keyOf, type Step } from "./names.ts";

type Listed = OutputOf<typeof listScriptTree>["nodes"][number];

export interface PlaceNode extends Listed {
  steps: Step[];
  /** How many siblings share each name on the way here. When that changes, a rank may mean another instance. */
  namesakeCounts: string;
  below: PlaceNode[];
  key: string;
}

/** The scripts and their ancestors by key, parents first. */
export function placeTree(listed: Listed[]): Map<string, PlaceNode> {
  const byId = new Map<string | undefined, PlaceNode>();
  for (const each of listed) {
    const parent = byId.get(each.parent);
    const steps: Step[] = [...(parent?.steps ?? []), [each.name, each.rank]];
    const node = {
      ...each,
      steps,
      key: keyOf(steps),
      namesakeCounts: `${parent?.namesakeCounts ?? ""}/${each.namesakes}`,
      below: [],
    };
    parent?.below.push(node);
    byId.set(each.id, node);
  }
  return new Map(byId.values().map((node) => [node.key, node]));
}

/** Rojo's sourcemap, from which a language server learns what each file is. */
export function sourcemapOf(nodes: Map<string, PlaceNode>, fileOf: (key: string) => string | undefined): object {
  const entryOf = ({ name, className, key, below }: PlaceNode): object => {
    const file = fileOf(key);
    return { name, className, filePaths: file && [file], children: below.length > 0 ? below.map(entryOf) : undefined };
  };
  return {
    name: "Game",
    className: "DataModel",
    children: [...nodes.values()].filter(({ parent }) => !parent).map(entryOf),
  };
}
