export interface TreeNode {
  name: string;
  className: string;
  path?: string;
  id: string;
  children?: TreeNode[];
  childCount?: number;
  /** A character, whose limbs are not listed. */
  rig?: true;
  /** How many siblings like this one are not listed. */
  more?: number;
  lastName?: string;
}

const FEWEST_FOLDED = 4;
const RIG_NOTE = "A rig's limbs are folded: give it as rootPath to open it.";
const MORE_NOTE =
  "more counts folded siblings of the same class and name, numbers aside: give their parent as rootPath with maxDepth 1 to list them.";

/** The tree as a model reads it: without the paths that it can work out, and with repeats and rigs folded. */
export function foldedTree(root: TreeNode): { tree: TreeNode; notes: string[] } {
  const notes = new Set<string>();
  const isFlat = !root.children?.some(({ children }) => children);
  const fold = ({ name, className, path, id, childCount, children }: TreeNode, parentPath?: string): TreeNode => {
    const node: TreeNode = {
      name,
      className,
      path: path === `${parentPath}.${name}` ? undefined : path,
      id,
      childCount,
    };
    if (!children) return node;
    const isRig =
      parentPath !== undefined && className === "Model" && children.some((child) => child.className === "Humanoid");
    // A rig's scripts are what a reader came for.
    const shown = isRig ? children.filter((child) => child.className.endsWith("Script")) : children;
    if (isRig) {
      Object.assign(node, { rig: true, childCount: childCount ?? children.length });
      notes.add(RIG_NOTE);
    }
    const groups = Map.groupBy(shown, (child) => `${child.className} ${child.name.replace(/\d+$/, "")}`);
    const firsts = new Map(
      [...groups.values()].flatMap((group) =>
        isFlat || group.length < FEWEST_FOLDED ? group.map((each) => [each, [each]]) : [[group[0], group]],
      ),
    );
    const listed = shown.flatMap((child): TreeNode | [] => {
      const group = firsts.get(child);
      if (!group) return [];
      if (group.length === 1) return fold(child, path);
      notes.add(MORE_NOTE);
      const lastName = group[group.length - 1].name;
      return { ...fold(child, path), more: group.length - 1, lastName: lastName === child.name ? undefined : lastName };
    });
    return { ...node, children: listed.length > 0 ? listed : undefined };
  };
  return { tree: fold(root), notes: [...notes] };
}
