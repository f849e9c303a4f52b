import { childOfClass, type Item } from "../../scene/item.ts";
import type { Properties } from "../../scene/properties.ts";
import { AXES, type Box, type Pair, pixels, type Space } from "../box.ts";
import { constrained, withAspect } from "../constraints.ts";
import { alignmentOf, axesOf, sortedChildren } from "./siblings.ts";

const SLACK = 0.01;
/** An item spans at most this many cells each way, which bounds the search for free ones. */
const MOST_SPAN = 32;

/** The first free cell, along a line and across the lines, for each item's span of cells. */
function packed(spans: Pair[], perLine: number): Pair[] {
  const taken = new Set<number>();
  const cellsOf = (first: number, [along, across]: Pair): number[] =>
    Array.from({ length: along * across }, (_, index) => first + (index % along) + Math.floor(index / along) * perLine);
  let next = 0;
  return spans.map((span) => {
    const isPlain = taken.size === 0 && span[0] * span[1] === 1;
    while (!isPlain && ((next % perLine) + span[0] > perLine || cellsOf(next, span).some((cell) => taken.has(cell))))
      next++;
    if (!isPlain) for (const cell of cellsOf(next, span)) taken.add(cell);
    return [next % perLine, Math.floor(next++ / perLine)];
  });
}

export function arrangeGrid(
  parent: Box,
  layout: Item<Properties<"UIGridStyleLayout" | "UIGridLayout">>,
  space: Space,
): Pair {
  const grid = layout.props;
  const [main, cross] = axesOf(grid);
  const inPixels = (udim: number[]): Pair => [pixels(udim, space.size[0], 0), pixels(udim, space.size[1], 1)];
  const cell = withAspect(childOfClass(layout, "UIAspectRatioConstraint")?.props, inPixels(grid.CellSize), space.size);
  const gap = inPixels(grid.CellPadding);
  const step = [cell[0] + gap[0], cell[1] + gap[1]];
  const items = sortedChildren(parent, grid);
  const fitting = Math.floor((space.reach[main] + gap[main] + SLACK) / step[main]) || 1;
  const perLine = Math.max(1, Math.min(fitting, grid.FillDirectionMaxCells || Infinity, items.length * MOST_SPAN));

  const spans = items.map((box): Pair => {
    box.size = constrained(box, cell, cell);
    const cellsAlong = (axis: number): number =>
      Math.min(MOST_SPAN, Math.max(1, Math.ceil((box.size[axis] + gap[axis] - SLACK) / step[axis]) || 1));
    return [Math.min(perLine, cellsAlong(main)), cellsAlong(cross)];
  });
  const places = packed(spans, perLine);
  const count: Pair = [0, 0];
  for (const [index, [along, across]] of places.entries()) {
    count[main] = Math.max(count[main], along + spans[index][0]);
    count[cross] = Math.max(count[cross], across + spans[index][1]);
  }
  const content = AXES.map((axis) => (count[axis] > 0 ? count[axis] * step[axis] - gap[axis] : 0)) as Pair;
  const isReversed = [grid.StartCorner.endsWith("Right"), grid.StartCorner.startsWith("Bottom")];
  for (const [index, box] of items.entries()) {
    for (const axis of AXES) {
      const [place, span] = [places[index][+(axis === cross)], spans[index][+(axis === cross)]];
      const first = isReversed[axis] ? count[axis] - place - span : place;
      const inset = (span * step[axis] - gap[axis] - box.size[axis] * box.zoom) / 2;
      box.offset[axis] = (space.size[axis] - content[axis]) * alignmentOf(grid, axis) + first * step[axis] + inset;
    }
  }
  parent.cells = { count, size: cell };
  return content;
}
