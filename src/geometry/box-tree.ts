import { type Box, unionOf } from "./solid.ts";
import { subtract } from "./vectors.ts";

const LEAF_SIZE = 8;

export function boxesMeet(a: Box, b: Box, gap: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (a.min[axis] > b.max[axis] + gap || b.min[axis] > a.max[axis] + gap) return false;
  }
  return true;
}

/** Finds the items near a box without looking at all of them. A branch is split when a search first enters it. */
export class BoxTree<Item extends { box: Box }> {
  private readonly box: Box;
  private halves?: BoxTree<Item>[];

  constructor(private readonly items: Item[]) {
    this.box = unionOf(items.map((item) => item.box));
  }

  find(near: Box, gap: number, accepts: (item: Item) => boolean): Item | undefined {
    if (!boxesMeet(this.box, near, gap)) return undefined;
    if (this.items.length <= LEAF_SIZE) {
      return this.items.find((item) => boxesMeet(item.box, near, gap) && accepts(item));
    }
    this.halves ??= this.split();
    return this.halves[0].find(near, gap, accepts) ?? this.halves[1].find(near, gap, accepts);
  }

  private split(): BoxTree<Item>[] {
    const size = subtract(this.box.max, this.box.min);
    const axis = size.indexOf(Math.max(...size));
    const places = Float64Array.from(this.items, ({ box }) => box.min[axis] + box.max[axis]);
    const median = places.toSorted()[places.length >> 1];
    const sorted = [-1, 0, 1].flatMap((side) =>
      this.items.filter((_, index) => Math.sign(places[index] - median) === side),
    );
    const middle = sorted.length >> 1;
    return [new BoxTree(sorted.slice(0, middle)), new BoxTree(sorted.slice(middle))];
  }
}
