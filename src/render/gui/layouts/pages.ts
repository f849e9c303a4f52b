import type { Properties } from "../../scene/properties.ts";
import { AXES, type Box, type Pair, pixels, type Space } from "../box.ts";
import { alignmentOf, axesOf, sortedChildren } from "./siblings.ts";

/** Each page has a space as large as the parent, and the current page's is the parent's own. */
export function arrangePages(
  parent: Box,
  layout: Properties<"UIGridStyleLayout" | "UIPageLayout">,
  space: Space,
): Pair {
  const [main, cross] = axesOf(layout);
  const pages = sortedChildren(parent, layout);
  const current = Math.max(
    0,
    pages.findIndex(({ item }) => item.id === layout.CurrentPage),
  );
  const gap = pixels(layout.Padding, space.size[main]);
  const content: Pair = [0, 0];
  for (const [index, page] of pages.entries()) {
    for (const axis of AXES)
      page.offset[axis] = (space.size[axis] - page.size[axis] * page.zoom) * alignmentOf(layout, axis);
    page.offset[main] += (index - current) * (space.size[main] + gap);
    content[main] = index * (space.size[main] + gap) + space.size[main];
    content[cross] = Math.max(content[cross], page.size[cross] * page.zoom);
  }
  return content;
}
