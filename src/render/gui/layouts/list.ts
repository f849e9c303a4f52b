import type { Properties } from "../../scene/properties.ts";
import { type Axis, type Box, type Measure, type Pair, pixels, type Space } from "../box.ts";
import { limited } from "../constraints.ts";
import { alignmentOf, axesOf, sortedChildren, spanOf } from "./siblings.ts";

type List = Properties<"UIGridStyleLayout" | "UIListLayout">;

const SLACK = 0.01;
const LINE_ALIGNMENTS: Record<string, number | undefined> = { Start: 0, Center: 0.5, End: 1 };

const flexOf = (list: List, axis: Axis): string => (axis === 0 ? list.HorizontalFlex : list.VerticalFlex);
const outer = (box: Box, axis: Axis): number => box.size[axis] * box.zoom;

/** Where the first of several things goes, and what is added between them. */
function spread(list: List, axis: Axis, spare: number, count: number): [start: number, extra: number] {
  const flex = spare > 0 ? flexOf(list, axis) : "None";
  if (flex === "SpaceBetween" && count > 1) return [0, spare / (count - 1)];
  if (flex === "SpaceAround") return [spare / count / 2, spare / count];
  if (flex === "SpaceEvenly") return [spare / (count + 1), spare / (count + 1)];
  return [spare * alignmentOf(list, axis), 0];
}

function flexRatio({ flex }: Box, isFilled: boolean, grows: boolean): number {
  const mode = flex?.FlexMode ?? "None";
  if (flex && mode === "Custom") return grows ? flex.GrowRatio : flex.ShrinkRatio;
  return +(mode === "None" ? isFilled : mode === "Fill" || mode === (grows ? "Grow" : "Shrink"));
}

/** Shares the spare room, or the overflow, among a line's items. One that meets a constraint passes on the rest. */
function flexedSizes(line: Box[], main: Axis, spare: number, isFilled: boolean): Map<Box, number> {
  const weightOf = (box: Box): number => flexRatio(box, isFilled, spare > 0) * (spare > 0 ? 1 : outer(box, main));
  const sizes = new Map<Box, number>();
  let open = line.filter((box) => weightOf(box) > 0 && box.zoom > 0);
  for (let left = spare; open.length > 0; ) {
    const share = left / open.reduce((total, box) => total + weightOf(box), 0);
    const free = open.filter((box) => {
      const wanted = box.size[main] + (share * weightOf(box)) / box.zoom;
      const size = limited(box, main, Math.max(0, wanted));
      sizes.set(box, size);
      if (size !== wanted) left -= (size - box.size[main]) * box.zoom;
      return size === wanted;
    });
    if (free.length === open.length) break;
    open = free;
  }
  return sizes;
}

function inLines(items: Box[], main: Axis, room: number, gap: number): Box[][] {
  const lines: Box[][] = [];
  let used = Infinity;
  for (const box of items) {
    used += gap + outer(box, main);
    if (lines.length === 0 || used > room + SLACK) {
      lines.push([]);
      used = outer(box, main);
    }
    lines[lines.length - 1].push(box);
  }
  return lines;
}

export function arrangeList(parent: Box, list: List, space: Space, measure: Measure): Pair {
  const [main, cross] = axesOf(list);
  const gap = pixels(list.Padding, space.size[main]);
  const lineGap = pixels(list.Padding, space.size[cross]);
  const items = sortedChildren(parent, list);
  const lines = inLines(items, main, list.Wraps ? space.reach[main] : Infinity, gap);
  const lengthOf = (line: Box[]): number =>
    spanOf(
      line.map((box) => outer(box, main)),
      gap,
    );
  const resize = (box: Box, mainSize: number, crossSize?: number): void => {
    box.size = measure(box, space, main === 0 ? [mainSize, crossSize] : [crossSize, mainSize]);
  };

  for (const line of lines) {
    const spare = space.size[main] - lengthOf(line);
    // A parent that grows to fit makes room, so nothing in it has to shrink.
    if (spare === 0 || (spare < 0 && space.reach[main] > space.size[main])) continue;
    for (const [box, size] of flexedSizes(line, main, spare, flexOf(list, main) === "Fill")) resize(box, size);
  }

  const crossFlex = flexOf(list, cross);
  let depths = lines.map((line) => line.reduce((most, box) => Math.max(most, outer(box, cross)), 0));
  if (crossFlex === "Fill") {
    const spare = space.size[cross] - spanOf(depths, lineGap);
    const mayShrink = !list.Wraps && space.reach[cross] <= space.size[cross];
    if (spare > 0 || mayShrink) depths = depths.map((depth) => depth + spare / lines.length);
  }
  const content: Pair = [0, 0];
  content[cross] = spanOf(depths, lineGap);
  let [across, betweenLines] = spread(list, cross, space.size[cross] - content[cross], lines.length);
  for (const [index, line] of lines.entries()) {
    for (const box of line) {
      const own = box.flex?.ItemLineAlignment ?? "Automatic";
      const alignment = own === "Automatic" ? list.ItemLineAlignment : own;
      const stretches = alignment === "Stretch" || (alignment === "Automatic" && crossFlex !== "None");
      if (stretches && box.zoom > 0) resize(box, box.size[main], depths[index] / box.zoom);
      const share = LINE_ALIGNMENTS[alignment] ?? alignmentOf(list, cross);
      box.offset[cross] = across + (depths[index] - outer(box, cross)) * share;
    }
    const length = lengthOf(line);
    content[main] = Math.max(content[main], length);
    let [along, extra] = spread(list, main, space.size[main] - length, line.length);
    for (const box of line) {
      box.offset[main] = along;
      along += outer(box, main) + gap + extra;
    }
    across += depths[index] + lineGap + betweenLines;
  }
  return content;
}
