import type { Properties } from "../scene/properties.ts";
import { AXES, type Box, type Pair, pixels, type Scrolling } from "./box.ts";
import { axesNamed, grown } from "./sizing.ts";

const SLACK = 0.01;

/** `base` is the size that the children's scales refer to, and `shift` what a bar on the left moves them by. */
export function scrollingOf(
  box: Box,
  frame: Properties<"ScrollingFrame">,
  parentSize: Pair,
): Scrolling & { base: Pair; shift: number } {
  const thickness = frame.ScrollingEnabled ? frame.ScrollBarThickness : 0;
  const allowed = axesNamed(frame.ScrollingDirection);
  const insets = [frame.VerticalScrollBarInset, frame.HorizontalScrollBarInset];
  // The bar that scrolls along one axis takes its room from the other.
  const solve = (hasBar: [boolean, boolean]) => {
    const taken = AXES.map((axis) =>
      insets[axis] === "Always" || (insets[axis] === "ScrollBar" && hasBar[1 - axis]) ? thickness : 0,
    );
    const room = AXES.map((axis) => box.size[axis] - taken[axis]);
    const base = AXES.map((axis) => Math.max(room[axis], pixels(frame.CanvasSize, parentSize[axis], axis))) as Pair;
    const canvas = grown(box, base, axesNamed(frame.AutomaticCanvasSize), [Infinity, Infinity]);
    const needed = AXES.map((axis) => allowed[axis] && canvas[axis] > room[axis] + SLACK) as [boolean, boolean];
    return { base, canvas, room, hasBar: needed, taken };
  };
  let solved = solve([false, false]);
  if (solved.hasBar.includes(true) && insets.includes("ScrollBar")) solved = solve(solved.hasBar);
  const { base, canvas, room, hasBar, taken } = solved;
  return {
    base,
    canvas,
    hasBar,
    window: AXES.map((axis) => box.size[axis] - (hasBar[1 - axis] ? thickness : 0)) as Pair,
    position: AXES.map((axis) =>
      Math.max(0, Math.min(frame.CanvasPosition[axis] / (box.scale || 1), canvas[axis] - room[axis])),
    ) as Pair,
    shift: frame.VerticalScrollBarPosition === "Left" ? taken[0] : 0,
  };
}
