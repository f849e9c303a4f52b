import type { Input, Output } from "../../call";
import { pace } from "../../pace";
import { Namer } from "../../place/ids";
import { resolveRoot } from "../../place/resolver";
import { gameChildrenOf } from "../../place/walk";
import { encode } from "../../portable/json";

interface Node {
  name: string;
  className: string;
  path: string;
  id: string;
  children?: Node[];
  childCount?: number;
}

const MOST_NODES = 500;
/** Under 100 KB with the result's other fields. */
const MOST_BYTES = 99_000;
/** For the `children` or `childCount` that a node may get. */
const BYTES_PER_NODE = 34;

export function getInstanceTree({ rootPath, maxDepth }: Input<"get_instance_tree">): Output<"get_instance_tree"> {
  const namer = new Namer();
  let nodes = 0;
  let bytes = 0;
  let full = false;
  const nodeOf = (instance: Instance): Node | undefined => {
    const node = { name: instance.Name, ...namer.placed(instance) };
    bytes += encode(node).size() + BYTES_PER_NODE;
    full = nodes > 0 && (nodes >= MOST_NODES || bytes > MOST_BYTES);
    if (full) return undefined;
    nodes++;
    pace();
    return node;
  };

  const root = resolveRoot(rootPath);
  const tree = nodeOf(root) as Node;
  let level = [{ node: tree, children: gameChildrenOf(root) }];
  for (let depth = 0; level.size() > 0; depth++) {
    const below: typeof level = [];
    // One child from each parent in turn, so that a crowded Workspace does not use up the nodes of all the others.
    let parents = depth < maxDepth ? level : [];
    for (let index = 0; parents.size() > 0 && !full; index++) {
      parents = parents.filter(({ children }) => index < children.size());
      for (const { node, children } of parents) {
        const child = full ? undefined : nodeOf(children[index]);
        if (!child) break;
        node.children ??= [];
        node.children.push(child);
        below.push({ node: child, children: children[index].GetChildren() });
      }
    }
    for (const { node, children } of level) {
      if ((node.children?.size() ?? 0) < children.size()) node.childCount = children.size();
    }
    level = below;
  }
  const note = full
    ? "Stopped at the limit of 500 nodes or 100 KB. Go on with rootPath, or use find_instances."
    : undefined;
  return { tree: tree as unknown as Output<"get_instance_tree">["tree"], nodes, note };
}
