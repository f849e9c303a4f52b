// https://create.roblox.com/docs/reference/engine/classes/Model
import * as store from "../../luau/model/store";
import { define } from "../define";
import { bounds, getPivot, pivotTo, worldPivot } from "../PVInstance";
import { scaleOf, scaleTo } from "./scaling";

const boundingBox = (model: Node): LuaTuple<[CFrame, Vector3]> => bounds(model, getPivot(model).Rotation);

function primaryFrame(model: Node): CFrame {
  return store.get(store.getNode(model, "PrimaryPart") ?? error("No PrimaryPart has been set", 0), "CFrame");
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
    GetScale: scaleOf,
    ScaleTo: scaleTo,
    GetPrimaryPartCFrame: primaryFrame,
    SetPrimaryPartCFrame: (model, frame) =>
      pivotTo(model, frame.mul(primaryFrame(model).Inverse().mul(getPivot(model)))),
    TranslateBy: (model, offset) => pivotTo(model, getPivot(model).add(offset)),
  },
});
