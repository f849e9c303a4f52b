import type { Properties } from "../../scene/properties.ts";
import { type Axis, type Box, type Measure, type Pair, pixels, type Space } from "../box.ts";
import { constrained } from "../constraints.ts";
import { alignmentOf, sortedChildren, spanOf } from "./siblings.ts";

type Table = Properties<"UIGridStyleLayout" | "UITableLayout">;

export function arrangeTable(parent: Box, table: Table, space: Space, measure: Measure): Pair {
  // Either property turns the siblings from rows into columns.
  const areRows = (table.MajorAxis === "RowMajor") === (table.FillDirection === "Vertical");
  const [along, across]: Axis[] = areRows ? [0, 1] : [1, 0];
  const pair = (alongValue: number, acrossValue: number): Pair =>
    areRows ? [alongValue, acrossValue] : [acrossValue, alongValue];
  const rows = sortedChildren(parent, table);
  const cells = rows.map((row) => sortedChildren(row, table));
  const gaps = [pixels(table.Padding, space.size[0], 0), pixels(table.Padding, space.size[1], 1)];

  const tracks: number[][] = [[], []];
  for (const [row, inRow] of cells.entries()) {
    tracks[across][row] = 0;
    for (const [column, cell] of inRow.entries()) {
      const size = measure(cell, space);
      tracks[along][column] = Math.max(tracks[along][column] ?? 0, size[along]);
      tracks[across][row] = Math.max(tracks[across][row], size[across]);
    }
  }
  for (const [axis, fills] of [table.FillEmptySpaceColumns, table.FillEmptySpaceRows].entries()) {
    if (!fills) continue;
    const total = spanOf(tracks[axis], 0);
    const room = Math.max(0, space.size[axis] - (tracks[axis].length - 1) * gaps[axis]);
    tracks[axis] = tracks[axis].map((size) => (total > 0 ? (room * size) / total : room / tracks[axis].length));
  }

  const content: Pair = [spanOf(tracks[0], gaps[0]), spanOf(tracks[1], gaps[1])];
  const start = (axis: Axis): number => (space.size[axis] - content[axis]) * alignmentOf(table, axis);
  let rowAt = start(across);
  for (const [index, row] of rows.entries()) {
    row.isTableRow = true;
    row.offset = pair(start(along), rowAt);
    row.size = pair(content[along], tracks[across][index]);
    let cellAt = 0;
    for (const [column, cell] of cells[index].entries()) {
      cell.offset = pair(cellAt, 0);
      cell.size = constrained(cell, pair(tracks[along][column], tracks[across][index]), row.size);
      cellAt += tracks[along][column] + gaps[along];
    }
    rowAt += tracks[across][index] + gaps[across];
  }
  return content;
}
