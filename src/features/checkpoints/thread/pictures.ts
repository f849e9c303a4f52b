import type { Tree } from "../../../compare/index.ts";
import type { reviewPlace } from "../../../contract/checkpoints.ts";
import type { OutputOf } from "../../../contract/operation.ts";
import { SHELL_VOXELS } from "../../../contract/wire.ts";
import { type Box, unionOf } from "../../../geometry/solid.ts";
import type { Vector } from "../../../geometry/vectors.ts";
import { allInstances, type RbxInstance } from "../../../rbxm/index.ts";
import { storedValue } from "../../../rbxm/stored-values.ts";
import { defaultValue, isA } from "../../../reflection/api.ts";
import { drawPicture } from "../../../render/picture.ts";
import { sceneOf } from "../../../render/scene/place.ts";
import { around } from "../../../render/world/lens.ts";
import type { Sides } from "./sides.ts";

const PIXELS = 800;
const FIELD_OF_VIEW = 40;
/** Of its surroundings, shown beside a change. */
const MARGIN_STUDS = 3;
const SEEN_SERVICES = ["Workspace", "Lighting", "StarterGui"];

const isPart = ({ className }: RbxInstance): boolean => className !== "Terrain" && isA(className, "BasePart");

/** Holds the part however it is turned. */
function boxAbout(part: RbxInstance): Box {
  const [place, size] = ["CFrame", "Size"].map(
    (name) => (storedValue(part, name) ?? defaultValue(part.className, name))?.value as number[] | undefined,
  );
  const corner = (sign: number): Vector =>
    [0, 1, 2].map((axis) => {
      const reach = [0, 1, 2].reduce(
        (sum, side) => sum + Math.abs((place?.[3 + axis * 3 + side] ?? 0) * (size?.[side] ?? 0)),
        0,
      );
      return (place?.[axis] ?? 0) + sign * (reach / 2 + MARGIN_STUDS);
    }) as Vector;
  return { min: corner(-1), max: corner(1) };
}

/** What is drawn of one side. Without a camera, the picture shows all of it. */
function visible({ top }: Tree): RbxInstance[] {
  return top.children
    .filter(({ className }) => SEEN_SERVICES.includes(className))
    .map((service) => ({
      ...service,
      children: service.children.filter(({ className }) => className !== "Camera").map(withVoxels),
    }));
}

function withVoxels(instance: RbxInstance): RbxInstance {
  const SmoothGrid = instance.className === "Terrain" && instance.properties[SHELL_VOXELS];
  return SmoothGrid ? { ...instance, properties: { ...instance.properties, SmoothGrid } } : instance;
}

/** Both sides from one viewpoint, which frames the parts that changed. Nothing where no change can be seen. */
export async function picturesOf({ before, after, changes }: Sides): Promise<OutputOf<typeof reviewPlace>["pictures"]> {
  const parts = new Set<RbxInstance>();
  let isSeen = false;
  for (const change of changes) {
    for (const [tree, instance] of [
      [before, change.before],
      [after, change.after],
    ] as const) {
      const line: RbxInstance[] = [];
      for (let each = instance; each && each !== tree.top; each = tree.parents.get(each)) line.push(each);
      const service = line.at(-1)?.className ?? "";
      if (!instance || !SEEN_SERVICES.includes(service) || isA(instance.className, "LuaSourceContainer")) continue;
      isSeen = true;
      if (service !== "Workspace") continue;
      const inside = change.kind === "changed" ? [] : allInstances([instance]);
      for (const each of [line.find(isPart), ...inside.filter(isPart)]) if (each) parts.add(each);
    }
  }
  if (!isSeen) return undefined;
  const boxes = [...parts].map(boxAbout).filter(({ min, max }) => [...min, ...max].every(Number.isFinite));
  const viewpoint = boxes.length > 0 ? around(unionOf(boxes), FIELD_OF_VIEW) : undefined;
  const draw = async (tree: Tree) =>
    (await drawPicture({ scene: sceneOf(visible(tree)), maxSize: PIXELS, viewpoint })).image;
  return { before: await draw(before), after: await draw(after) };
}
