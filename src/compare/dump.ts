import type { RbxInstance } from "../rbxm/index.ts";
import { ATTRIBUTE, factsOf, TAG } from "./facts.ts";
import { Paths } from "./paths.ts";
import type { Tree } from "./tree.ts";
import { readableText, valueText } from "./value-text.ts";

const inOrder = <Item>(a: Item, b: Item): number => (a < b ? -1 : a > b ? 1 : 0);

/**
 * The tree as lines that depend on its content alone. Siblings of one name are sorted by place and then by content,
 * and are numbered only in references, so that adding one does not change the lines of the others.
 */
export function* dumpLines(tree: Tree): Generator<string> {
  const position = ({ properties: { CFrame } }: RbxInstance): readonly number[] =>
    CFrame?.type === "CFrame" ? CFrame.value : [0, 0, 0];
  const byPlace = (a: readonly number[], b: readonly number[]): number => a[0] - b[0] || a[1] - b[1] || a[2] - b[2];
  const sorted = ({ children }: RbxInstance): RbxInstance[] =>
    children.toSorted(
      (a, b) =>
        inOrder(a.name, b.name) ||
        inOrder(a.className, b.className) ||
        byPlace(position(a), position(b)) ||
        tree.contentHash(a) - tree.contentHash(b),
    );
  const paths = new Paths(tree, sorted);
  const unnumbered = new Paths(tree, () => []);
  const pending = sorted(tree.top).reverse();
  for (let instance = pending.pop(); instance; instance = pending.pop()) {
    const holder = instance;
    const facts = [...factsOf(holder)].filter(([name]) => tree.knows(holder, name));
    if (facts.length === 0 && holder.children.length === 0 && tree.isFixed(holder)) continue;
    yield `${unnumbered.of(holder)} (${holder.className})`;
    for (const [name, value] of facts.sort(([a], [b]) => inOrder(a, b))) {
      const text = readableText(value);
      const label = name[0] === ATTRIBUTE ? `attribute ${name.slice(1)}` : name;
      if (name[0] === TAG) yield `  tag ${JSON.stringify(name.slice(1))}`;
      else if (text?.includes("\n")) {
        yield `  ${label} =`;
        for (const line of text.split("\n")) yield line === "" ? "    |" : `    | ${line}`;
      } else yield `  ${label} = ${valueText(value, holder, name, (target) => paths.of(target))}`;
    }
    for (const child of sorted(holder).reverse()) pending.push(child);
  }
}
