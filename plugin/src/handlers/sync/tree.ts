import type { Input, Output } from "../../call";
import { pace } from "../../pace";
import { idOf } from "../../place/ids";
import { type AnyScript, revisionOf, scriptsIn, sourceOf, withoutBom } from "../../place/source";
import { gameChildrenOf } from "../../place/walk";
import { isUtf8 } from "../../portable/text";

type TreeNode = Output<"list_script_tree">["nodes"][number];

/** The text as a mirror compares it, since editors change line ends and add byte order marks. */
export function plainSourceOf(container: AnyScript): string {
  return withoutBom(sourceOf(container)).gsub("\r\n", "\n")[0];
}

export function listScriptTree({ withSources }: Input<"list_script_tree">): Output<"list_script_tree"> {
  const scripts = new Set<Instance>();
  const wanted = new Set<Instance>();
  for (const service of gameChildrenOf(game)) {
    for (const container of scriptsIn(service)) {
      scripts.add(container);
      for (let each: Instance | undefined = container; each && !wanted.has(each); each = each.Parent) wanted.add(each);
      pace();
    }
  }
  const nodes: TreeNode[] = [];
  const visit = (children: Instance[], parent: string | undefined): void => {
    const counts = new Map<string, number>();
    const found: [Instance, TreeNode][] = [];
    for (const child of children) {
      const name = child.Name;
      const rank = (counts.get(name) ?? 0) + 1;
      counts.set(name, rank);
      if (wanted.has(child))
        found.push([
          child,
          { id: idOf(child), parent, name, className: child.ClassName, rank, namesakes: 0, children: 0 },
        ]);
      pace();
    }
    for (const [instance, node] of found) {
      const below = instance.GetChildren();
      node.namesakes = counts.get(node.name) as number;
      node.children = below.size();
      if (scripts.has(instance)) {
        const source = plainSourceOf(instance as AnyScript);
        node.revision = revisionOf(source);
        if (!isUtf8(source)) node.leftAlone = "its text is not UTF-8";
        else if (withSources) node.source = source;
      }
      nodes.push(node);
      pace();
      visit(below, node.id);
    }
  };
  visit(gameChildrenOf(game), undefined);
  return { nodes };
}
