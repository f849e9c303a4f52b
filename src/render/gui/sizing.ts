import { isA } from "../scene/item.ts";
import { AXES, type Box, type Measure, type Pair, pixels, type Rectangle, type Space } from "./box.ts";
import { constrained, limited } from "./constraints.ts";
import { arrangeGrid } from "./layouts/grid.ts";
import { arrangeList } from "./layouts/list.ts";
import { arrangePages } from "./layouts/pages.ts";
import { arrangeTable } from "./layouts/table.ts";
import { textExtent } from "./text.ts";

/** Whether an `Enum.AutomaticSize` or `Enum.ScrollingDirection` covers each axis. */
export const axesNamed = (name: string): [boolean, boolean] => [name.includes("X"), name.includes("Y")];

/** What the padding leaves of a box of this size. It is negative where the padding is larger. */
export function insideOf({ padding }: Box, [width, height]: Pair): Rectangle {
  if (!padding) return { x: 0, y: 0, width, height };
  const [x, y] = [pixels(padding.PaddingLeft, width), pixels(padding.PaddingTop, height)];
  const [right, bottom] = [pixels(padding.PaddingRight, width), pixels(padding.PaddingBottom, height)];
  return { x, y, width: width - x - right, height: height - y - bottom };
}

/** Sizes and places the children of a box inside it, and returns how far they reach. */
export function arrange(box: Box, space: Space): Pair {
  const { layout } = box;
  const extent: Pair = [0, 0];
  for (const child of box.children) {
    const { props } = child;
    if (box.isTableRow && props?.Visible) continue;
    child.size = props ? measure(child, space) : space.size;
    // A folder is no element, but what is in it counts as its parent's content.
    const reach = props ? child.size : arrange(child, space);
    for (const axis of AXES) {
      const size = reach[axis] * child.zoom;
      child.offset[axis] = props ? pixels(props.Position, space.size[axis], axis) - props.AnchorPoint[axis] * size : 0;
      if (props && (layout || !props.Visible)) continue;
      extent[axis] = Math.max(extent[axis], child.offset[axis] + size, props?.Position[axis * 2] ? size : 0);
    }
  }
  if (!layout || box.isTableRow) return extent;
  if (isA(layout, "UIListLayout")) box.contentSize = arrangeList(box, layout.props, space, measure);
  else if (isA(layout, "UIGridLayout")) box.contentSize = arrangeGrid(box, layout, space);
  else if (isA(layout, "UITableLayout")) box.contentSize = arrangeTable(box, layout.props, space, measure);
  else if (isA(layout, "UIPageLayout")) box.contentSize = arrangePages(box, layout.props, space);
  return [Math.max(extent[0], box.contentSize[0]), Math.max(extent[1], box.contentSize[1])];
}

/** Grows a size until the content fits: the width first, since wrapping makes the height depend on it. */
export function grown(box: Box, least: Pair, grows: boolean[], most: Pair): Pair {
  const size: Pair = [...least];
  for (const axis of AXES) {
    if (!grows[axis]) continue;
    const inside = insideOf(box, size);
    const padding: Pair = [size[0] - inside.width, size[1] - inside.height];
    const room: Pair = [Math.max(0, inside.width), Math.max(0, inside.height)];
    const reach = AXES.map((each) =>
      grows[each] && each >= axis ? Math.max(room[each], limited(box, each, most[each]) - padding[each]) : room[each],
    ) as Pair;
    const content = Math.max(arrange(box, { size: room, reach })[axis], textExtent(box, room, reach)[axis]);
    size[axis] = limited(box, axis, Math.max(size[axis], content + padding[axis]));
  }
  return size;
}

export const measure: Measure = (box, space, forced) => {
  const { Size, SizeConstraint, AutomaticSize } = box.props as NonNullable<Box["props"]>;
  const size: Pair = [
    forced?.[0] ?? pixels(Size, space.size[SizeConstraint === "RelativeYY" ? 1 : 0], 0),
    forced?.[1] ?? pixels(Size, space.size[SizeConstraint === "RelativeXX" ? 0 : 1], 1),
  ];
  if (AutomaticSize === "None") return constrained(box, size, space.size);
  const grows = axesNamed(AutomaticSize).map((isAutomatic, axis) => isAutomatic && forced?.[axis] === undefined);
  const least: Pair = [limited(box, 0, size[0]), limited(box, 1, size[1])];
  const most: Pair = [space.reach[0] || Infinity, Infinity];
  // Without this, boxes that grow inside one another would be measured twice as often at each level.
  box.measured ??= new Map();
  const fitted = box.measured.getOrInsertComputed(`${least} ${grows} ${grows[0] && most[0]}`, () =>
    grown(box, least, grows, most),
  );
  return constrained(box, fitted, space.size);
};
