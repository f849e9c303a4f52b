// https://create.roblox.com/docs/reference/engine/classes/Model

import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { define } from "../define";
import { breakJoints } from "../JointInstance/moving";
import { makeJoints } from "../JointInstance/surfaces";
import { bounds, getPivot, isPart, pivotTo, worldPivot } from "../PVInstance";
import { overlapping, SLIGHTEST_OVERLAP } from "../WorldRoot/overlaps";
import { isInWorkspace } from "../WorldRoot/presence";
import { rowOf } from "../WorldRoot/world";
import { scaleOf, scaleTo } from "./scaling";

const boundingBox = (model: Node): LuaTuple<[CFrame, Vector3]> => bounds(model, getPivot(model).Rotation);

function primaryFrame(model: Node): CFrame {
  return store.get(store.getNode(model, "PrimaryPart") ?? error("No PrimaryPart has been set", 0), "CFrame");
}

const RISE_STUDS = 0.5;
const MOST_RISES = 4096;

/** Moves it there, and then up until it is clear of everything else. */
function moveTo(model: Node, position: Vector3): void {
  const parts = tree.descendants(model).filter(isPart);
  const primary = store.getNode(model, "PrimaryPart");
  pivotTo(
    model,
    getPivot(model).add(position.sub((primary ? store.get(primary, "CFrame") : getPivot(model)).Position)),
  );
  const filter = { exclude: [model.id], onlyColliding: true };
  const isObstructed = (part: Node): boolean =>
    !overlapping(place.service("Workspace"), rowOf(part), "terrain too", -SLIGHTEST_OVERLAP * 10, filter).isEmpty();
  for (let rises = 0; rises < MOST_RISES && isInWorkspace(model) && parts.some(isObstructed); rises++)
    pivotTo(model, getPivot(model).add(new Vector3(0, RISE_STUDS, 0)));
}

define("Model", {
  modelled: {
    WorldPivot: {
      from: ["WorldPivotData"],
      get: worldPivot,
      set: (model, frame) => store.set(model, "WorldPivotData", frame),
    },
    GetBoundingBox: boundingBox,
    GetExtentsSize: (model) => boundingBox(model)[1],
    GetModelCFrame: (model) => boundingBox(model)[0],
    GetModelSize: (model) => boundingBox(model)[1],
    MoveTo: moveTo,
    move: moveTo,
    MakeJoints: (model) => makeJoints(tree.descendants(model)),
    BreakJoints: (model) => {
      for (const node of tree.descendants(model)) if (isPart(node)) breakJoints(node);
    },
    GetScale: scaleOf,
    ScaleTo: scaleTo,
    GetPrimaryPartCFrame: primaryFrame,
    SetPrimaryPartCFrame: (model, frame) =>
      pivotTo(model, frame.mul(primaryFrame(model).Inverse().mul(getPivot(model)))),
    TranslateBy: (model, offset) => pivotTo(model, getPivot(model).add(offset)),
  },
});
