import type { Properties } from "../scene/properties.ts";
import type { Axis, Box, Pair } from "./box.ts";

export function limited({ limits }: Box, axis: Axis, size: number): number {
  return limits ? Math.max(limits.MinSize[axis], Math.min(limits.MaxSize[axis], size)) : size;
}

export function withAspect(aspect: Properties<"UIAspectRatioConstraint"> | undefined, size: Pair, parent: Pair): Pair {
  if (!aspect || !(aspect.AspectRatio > 0)) return size;
  const ratio = aspect.AspectRatio;
  if (aspect.AspectType === "FitWithinMaxSize") {
    const width = Math.min(size[0], size[1] * ratio);
    return [width, width / ratio];
  }
  const wanted = aspect.DominantAxis === "Width" ? size[0] : size[1] * ratio;
  // A parent with no size along an axis is one that grows to fit, and sets no limit there.
  const width = Math.min(wanted, parent[0] || Infinity, parent[1] * ratio || Infinity);
  return [width, width / ratio];
}

/** Constraints override both `Size` and any layout. */
export function constrained(box: Box, size: Pair, parent: Pair): Pair {
  if (!box.limits) return withAspect(box.aspect, size, parent);
  const within = ([width, height]: Pair): Pair => [limited(box, 0, width), limited(box, 1, height)];
  return within(withAspect(box.aspect, within(size), parent));
}
