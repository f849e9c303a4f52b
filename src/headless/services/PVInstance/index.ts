// https://create.roblox.com/docs/reference/engine/classes/PVInstance

import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { define } from "../define";
import { carryAlong } from "../JointInstance/moving";

const { get, set } = store;

export const isPart = (node: Node): node is Node<BasePart> =>
  node.class.isA.BasePart === true && node.class.name !== "Terrain";

/** The centre and size of the box around a model's parts, along the axes of `rotation`. */
export function bounds(model: Node, rotation: CFrame): LuaTuple<[CFrame, Vector3]> {
  const inverse = rotation.Inverse();
  let min: Vector3 | undefined;
  let max: Vector3 | undefined;
  for (const node of tree.descendants(model)) {
    if (!isPart(node)) continue;
    const frame = inverse.mul(get(node, "CFrame"));
    const half = get(node, "Size").div(2);
    const reach = frame.XVector.Abs()
      .mul(half.X)
      .add(frame.YVector.Abs().mul(half.Y))
      .add(frame.ZVector.Abs().mul(half.Z));
    const centre = frame.Position;
    min = (min ?? centre).Min(centre.sub(reach));
    max = (max ?? centre).Max(centre.add(reach));
  }
  if (!min || !max) return $tuple(rotation, Vector3.zero);
  return $tuple(rotation.mul(new CFrame(min.add(max).div(2))), max.sub(min));
}

export const worldPivot = (model: Node): CFrame => get(model, "WorldPivotData") ?? bounds(model, CFrame.identity)[0];

export function getPivot(node: Node): CFrame {
  if (node.class.isA.BasePart) return get(node, "CFrame").mul(get(node, "PivotOffset"));
  if (!node.class.isA.Model) return get(node, "CFrame");
  const primary = store.getNode(node, "PrimaryPart");
  return primary && tree.isInside(primary, node) ? getPivot(primary) : worldPivot(node);
}

export function pivotTo(root: Node, target: CFrame): void {
  if (root.class.isA.Camera) {
    set(root, "CFrame", target);
    return;
  }
  const pivot = getPivot(root);
  const [inverse, offset] = [pivot.Inverse(), target.Position.sub(pivot.Position)];
  const isTranslation = pivot.Rotation === target.Rotation;
  const nodes = tree.descendants(root, true);
  for (const node of nodes) {
    const name = node.class.isA.Model ? "WorldPivotData" : isPart(node) ? "CFrame" : undefined;
    if (name === undefined) continue;
    const frame = get(node, name);
    if (frame === pivot || (!frame && node === root)) set(node, name, target);
    else if (frame) set(node, name, isTranslation ? frame.add(offset) : target.mul(inverse.mul(frame)));
  }
  carryAlong(nodes, () => target.mul(inverse));
}

define("PVInstance", { modelled: { GetPivot: getPivot, PivotTo: pivotTo } });
