import type { Box } from "../../geometry/solid.ts";
import type { Vector } from "../../geometry/vectors.ts";

/** An item that moves gets this much room, so that it keeps its place for a few frames. */
const ROOM = 2;

interface Branch<Item> extends Box {
  parent?: Branch<Item>;
  /** A leaf has an item in their place. */
  children?: [Branch<Item>, Branch<Item>];
  item?: Item;
  height: number;
}

export function grown({ min, max }: Box, by: number): Box {
  return { min: [min[0] - by, min[1] - by, min[2] - by], max: [max[0] + by, max[1] + by, max[2] + by] };
}

/** All that a box passes through on its way. */
export function swept({ min, max }: Box, way: Vector): Box {
  return {
    min: min.map((each, axis) => each + Math.min(0, way[axis])) as Vector,
    max: max.map((each, axis) => each + Math.max(0, way[axis])) as Vector,
  };
}

export function holds(outer: Box, inner: Box): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (inner.min[axis] < outer.min[axis] || inner.max[axis] > outer.max[axis]) return false;
  }
  return true;
}

function areaAround(a: Box, b: Box): number {
  const x = Math.max(a.max[0], b.max[0]) - Math.min(a.min[0], b.min[0]);
  const y = Math.max(a.max[1], b.max[1]) - Math.min(a.min[1], b.min[1]);
  const z = Math.max(a.max[2], b.max[2]) - Math.min(a.min[2], b.min[2]);
  return x * y + y * z + z * x;
}

/** What it costs to put a leaf under this branch. */
const costUnder = (branch: Branch<unknown>, leaf: Box): number =>
  areaAround(branch, leaf) - (branch.children ? areaAround(branch, branch) : 0);

function refit(branch: Branch<unknown>): void {
  const [a, b] = branch.children as Branch<unknown>[];
  for (let axis = 0; axis < 3; axis++) {
    branch.min[axis] = Math.min(a.min[axis], b.min[axis]);
    branch.max[axis] = Math.max(a.max[axis], b.max[axis]);
  }
  branch.height = 1 + Math.max(a.height, b.height);
  a.parent = branch;
  b.parent = branch;
}

/** A balanced tree of boxes whose items come, go and move. */
export class BoundsTree<Item> {
  private root?: Branch<Item>;
  private readonly leaves = new Map<Item, Branch<Item>>();

  place(item: Item, box: Box): void {
    const old = this.leaves.get(item);
    if (old && holds(old, box)) return;
    if (old) this.remove(item);
    const { min, max } = grown(box, old ? ROOM : 0);
    const leaf: Branch<Item> = { min, max, parent: undefined, children: undefined, item, height: 0 };
    this.leaves.set(item, leaf);
    let sibling = this.root;
    if (!sibling) {
      this.root = leaf;
      return;
    }
    while (sibling.children) {
      const [a, b]: Branch<Item>[] = sibling.children;
      sibling = costUnder(a, leaf) <= costUnder(b, leaf) ? a : b;
    }
    const pair: Branch<Item> = {
      min: [...min],
      max: [...max],
      parent: undefined,
      children: [sibling, leaf],
      item: undefined,
      height: 1,
    };
    this.replace(sibling, pair);
    this.mendFrom(pair);
  }

  remove(item: Item): void {
    const leaf = this.leaves.get(item);
    if (!leaf) return;
    this.leaves.delete(item);
    const sibling = leaf.parent?.children?.find((each) => each !== leaf);
    if (leaf.parent && sibling) {
      this.replace(leaf.parent, sibling);
      this.mendFrom(sibling.parent);
    } else this.root = undefined;
  }

  /** Visits every item whose box may meet the test, and some that only come near. */
  search(meets: (box: Box) => boolean, visit: (item: Item) => void): void {
    const pending = this.root ? [this.root] : [];
    for (let branch = pending.pop(); branch; branch = pending.pop()) {
      if (!meets(branch)) continue;
      if (branch.children) pending.push(branch.children[0], branch.children[1]);
      else visit(branch.item as Item);
    }
  }

  private replace(old: Branch<Item>, replacement: Branch<Item>): void {
    replacement.parent = old.parent;
    if (old.parent?.children) old.parent.children[old.parent.children.indexOf(old)] = replacement;
    else this.root = replacement;
  }

  private mendFrom(start: Branch<Item> | undefined): void {
    for (let branch = start; branch?.children; branch = branch.parent) {
      const { children } = branch;
      const tallSide = children[0].height > children[1].height ? 0 : 1;
      const [tall, short] = [children[tallSide], children[1 - tallSide]];
      if (tall.children && tall.height > short.height + 1) {
        // The short child changes places with the taller of the tall one's children.
        const side = tall.children[0].height > tall.children[1].height ? 0 : 1;
        [children[1 - tallSide], tall.children[side]] = [tall.children[side], short];
        refit(tall);
      }
      refit(branch);
    }
  }
}
