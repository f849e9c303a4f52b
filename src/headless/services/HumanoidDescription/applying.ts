// Puts a description's colours and scales on a body. Its clothes, accessories and body parts are assets, which stay ids.

import * as rows from "../../luau/model/rows";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { LIMBS } from "../Player/rig";

const SCALES = [
  ["BodyDepthScale", "DepthScale"],
  ["BodyHeightScale", "HeightScale"],
  ["BodyWidthScale", "WidthScale"],
  ["HeadScale", "HeadScale"],
  ["BodyTypeScale", "BodyTypeScale"],
  ["BodyProportionScale", "ProportionScale"],
] as const;

export function defaultDescription(): Node<HumanoidDescription> {
  const description = store.create("HumanoidDescription", undefined, { BodyTypeScale: 0, ProportionScale: 0 });
  for (const [, limb] of LIMBS) store.set(description, `${limb}Color`, Color3.fromRGB(163, 162, 165));
  return description;
}

export function applyDescription(humanoid: Node<Humanoid>, description: Node<HumanoidDescription>): void {
  const copy = rows.clone(description) ?? defaultDescription();
  tree.childOfClass(humanoid, "HumanoidDescription")?.object.Destroy();
  copy.name = "HumanoidDescription";
  tree.move(copy, humanoid);
  for (const [value, scale] of SCALES) {
    const holder = tree.child(humanoid, value);
    if (holder) store.set(holder, "Value", store.get(copy, scale));
  }
  const body = humanoid.parent;
  if (!body) return;
  const colors = tree.childOfClass(body, "BodyColors");
  for (const part of tree.children(body)) {
    const limb = LIMBS.get(part.name);
    if (limb === undefined || !tree.isA(part, "BasePart")) continue;
    const color = store.get(copy, `${limb}Color`);
    store.set(part, "Color", color);
    if (colors) store.set(colors, `${limb}Color3`, color);
  }
}
