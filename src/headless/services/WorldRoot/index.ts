// https://create.roblox.com/docs/reference/engine/classes/WorldRoot
import * as casts from "../../luau/model/casts";
import { define } from "../define";
import { ballAt, blockAt, firstOf, overlapping, partsInPart, SLIGHTEST_OVERLAP } from "./overlaps";
import { castRay, castShape, filterOf, raycast } from "./raycast";
import { rowOf } from "./world";

const LARGEST_CAST_SHAPE = 512;
const DEFAULT_REGION_PARTS = 20;

const idsOf = (objects: unknown): number[] => casts.nodes(objects).map(({ id }) => id);
const ignoring = (node: Node | undefined): QueryFilter => ({ exclude: node ? [node.id] : [], group: "Default" });
const ignoringAll = (objects: unknown): QueryFilter => ({ exclude: idsOf(objects), group: "Default" });
const only = (objects: unknown): QueryFilter => ({ include: [idsOf(objects)], group: "Default" });

function checkCastSize(largestSide: number): void {
  if (!(largestSide >= 0 && largestSide <= LARGEST_CAST_SHAPE))
    error(`Attempt to shapecast with size ${largestSide}. The maximum size is ${LARGEST_CAST_SHAPE}.`, 0);
}

function findOnRay(
  world: Node,
  ray: Ray,
  filter: QueryFilter,
  ignoresWater = false,
): LuaTuple<[BasePart | undefined, Vector3, Vector3, Enum.Material]> {
  const hit = castRay(world, ray.Origin, ray.Direction, { ...filter, ignoresWater });
  if (!hit) return $tuple(undefined, ray.Origin.add(ray.Direction), Vector3.zero, Enum.Material.Air);
  return $tuple(hit.Instance, hit.Position, hit.Normal, hit.Material);
}

function inRegion(world: Node, region: Region3, filter: QueryFilter, most = DEFAULT_REGION_PARTS): BasePart[] {
  return firstOf(overlapping(world, blockAt(region.CFrame, region.Size), "bounds", -SLIGHTEST_OVERLAP, filter), most);
}

define("WorldRoot", {
  modelled: {
    Raycast: raycast,
    Blockcast: (world, frame, size, way, params) => {
      checkCastSize(math.max(size.X, size.Y, size.Z));
      return castShape(world, blockAt(frame, size), way, filterOf(params));
    },
    Spherecast: (world, centre, radius, way, params) => {
      checkCastSize(2 * radius);
      return castShape(world, ballAt(centre, radius), way, filterOf(params));
    },
    Shapecast: (world, part, way, params) => {
      if (part.class.isA.Terrain) error("Shapecast cannot be used with Terrain.", 0);
      const filter = filterOf(params);
      return castShape(world, rowOf(part), way, filter);
    },
    GetPartBoundsInBox: (world, frame, size, params) =>
      firstOf(overlapping(world, blockAt(frame, size), "bounds", 0, filterOf(params)), params?.MaxParts),
    GetPartBoundsInRadius: (world, centre, radius, params) =>
      firstOf(overlapping(world, ballAt(centre, radius), "bounds", 0, filterOf(params)), params?.MaxParts),
    GetPartsInPart: partsInPart,
    ArePartsTouchingOthers: (world, parts, ignored = 0.0002) =>
      casts
        .nodes(parts)
        .some((part) => !overlapping(world, rowOf(part), "shapes", -ignored, { exclude: idsOf(parts) }).isEmpty()),
    BulkMoveTo: (_, parts, frames) => {
      casts.nodes(parts).forEach((part, index) => {
        (part.object as BasePart).CFrame = frames[index] as CFrame;
      });
    },

    FindPartOnRay: (world, ray, ignored, _cubes, ignoresWater) =>
      findOnRay(world, ray, ignoring(ignored), ignoresWater),
    FindPartOnRayWithIgnoreList: (world, ray, list, _cubes, ignoresWater) =>
      findOnRay(world, ray, ignoringAll(list), ignoresWater),
    FindPartOnRayWithWhitelist: (world, ray, list, ignoresWater) => findOnRay(world, ray, only(list), ignoresWater),
    FindPartsInRegion3: (world, region, ignored, most) => inRegion(world, region, ignoring(ignored), most),
    FindPartsInRegion3WithIgnoreList: (world, region, list, most) => inRegion(world, region, ignoringAll(list), most),
    FindPartsInRegion3WithWhiteList: (world, region, list, most) => inRegion(world, region, only(list), most),
    IsRegion3Empty: (world, region, ignored) => inRegion(world, region, ignoring(ignored)).isEmpty(),
    IsRegion3EmptyWithIgnoreList: (world, region, list) => inRegion(world, region, ignoringAll(list)).isEmpty(),
  },
});
