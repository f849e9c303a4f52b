import * as tree from "../../luau/model/tree";
import { filterOf, within } from "./raycast";
import { callWorld, componentsOf, numbersOf, rowOf } from "./world";

/** Parts that overlap by less than this are only side by side. */
export const SLIGHTEST_OVERLAP = 0.001;

export const blockAt = (frame: CFrame, size: Vector3): QueryShape => ["Block", componentsOf(frame), numbersOf(size)];

export function ballAt(centre: Vector3, radius: number): QueryShape {
  return ["Ball", componentsOf(new CFrame(centre)), numbersOf(Vector3.one.mul(2 * radius))];
}

export function overlapping(
  world: Node,
  shape: QueryShape,
  of: "bounds" | "shapes" | "terrain too",
  margin: number,
  filter: QueryFilter,
): Node<BasePart>[] {
  return within(world, (partOf) => callWorld("overlap", shape, of, margin, filter).map(partOf));
}

/** The objects of the first `most` parts, or of all if that is zero. */
export const firstOf = (parts: Node<BasePart>[], most = 0): BasePart[] =>
  tree.objects(most > 0 ? parts.filter((_, index) => index < most) : parts);

export function partsInPart(world: Node, part: Node, params?: OverlapParams): BasePart[] {
  const margin = -math.max((params as { Tolerance?: number } | undefined)?.Tolerance ?? 0, SLIGHTEST_OVERLAP);
  const found = overlapping(world, rowOf(part), "shapes", margin, filterOf(params));
  return firstOf(
    found.filter((other) => other !== part),
    params?.MaxParts,
  );
}
