import type { Properties } from "../../scene/properties.ts";
import type { Axis, Box } from "../box.ts";

type Layout = Properties<"UIGridStyleLayout">;

/** The children that a layout places, in its order. Ties keep the order in which they were added. */
export function sortedChildren(parent: Box, { SortOrder }: Layout): Box[] {
  const shown = parent.children.filter(({ props }) => props?.Visible);
  if (SortOrder === "Name") return shown.sort(({ item: a }, { item: b }) => +(a.name > b.name) - +(a.name < b.name));
  return shown.sort((a, b) => (a.props?.LayoutOrder ?? 0) - (b.props?.LayoutOrder ?? 0));
}

/** The axis along which it fills, then the other. */
export const axesOf = ({ FillDirection }: Layout): [Axis, Axis] => (FillDirection === "Horizontal" ? [0, 1] : [1, 0]);

/** The share of the spare room that goes before the content. */
export function alignmentOf(layout: Layout, axis: Axis): number {
  const name = axis === 0 ? layout.HorizontalAlignment : layout.VerticalAlignment;
  return name === "Center" ? 0.5 : name === "Right" || name === "Bottom" ? 1 : 0;
}

export function spanOf(sizes: number[], gap: number): number {
  return sizes.reduce((total, size) => total + size, Math.max(0, sizes.length - 1) * gap);
}
