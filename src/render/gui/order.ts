import { DEGREE } from "../../geometry/vectors.ts";
import type { Box, Rectangle } from "./box.ts";

const byZIndex = (a: Box, b: Box): number => (a.props?.ZIndex ?? 0) - (b.props?.ZIndex ?? 0);

/** The elements among a box's children, with those in its folders. */
function shownChildren(box: Box): Box[] {
  return box.children.flatMap((child) => (!child.isShown ? [] : child.props ? [child] : shownChildren(child)));
}

/** The elements that show in a container, each before those that cover it. */
export function paintOrder(root: Box): Box[] {
  const isGlobal = root.as("LayerCollector")?.ZIndexBehavior === "Global";
  const order: Box[] = [];
  const visit = (box: Box): void => {
    const children = shownChildren(box);
    for (const child of isGlobal ? children : children.sort(byZIndex)) {
      order.push(child);
      visit(child);
    }
  };
  visit(root);
  return isGlobal ? order.sort(byZIndex) : order;
}

/** The same for all the ScreenGuis of a screen. */
export function screenOrder(roots: Box[]): Box[] {
  const orderOf = (root: Box): number => root.as("ScreenGui")?.DisplayOrder ?? 0;
  return roots.toSorted((a, b) => orderOf(a) - orderOf(b)).flatMap(paintOrder);
}

function holds({ x, y, width, height }: Rectangle, atX: number, atY: number): boolean {
  const [left, top] = [Math.min(x, x + width), Math.min(y, y + height)];
  return atX >= left && atY >= top && atX < left + Math.abs(width) && atY < top + Math.abs(height);
}

/** Whether a point of the screen is on the element, as it is turned and clipped. */
export function isOver(box: Box, x: number, y: number): boolean {
  if (box.clip && !holds(box.clip, x, y)) return false;
  if (box.rotation === 0) return holds(box, x, y);
  const [centreX, centreY] = [box.x + box.width / 2, box.y + box.height / 2];
  const [sine, cosine] = [Math.sin(box.rotation * DEGREE), Math.cos(box.rotation * DEGREE)];
  const [dx, dy] = [x - centreX, y - centreY];
  return holds(box, centreX + dx * cosine + dy * sine, centreY - dx * sine + dy * cosine);
}
