// https://create.roblox.com/docs/reference/engine/classes/CylindricalConstraint
import * as store from "../../luau/model/store";
import { relativeFrame, twistOf } from "../Constraint/measures";
import { define } from "../define";

const inclinationOf = (node: Node<CylindricalConstraint>): CFrame =>
  CFrame.Angles(0, 0, math.rad(store.get(node, "InclinationAngle")));

define("CylindricalConstraint", {
  modelled: {
    CurrentAngle: { get: (node) => twistOf(inclinationOf(node).ToObjectSpace(relativeFrame(node))) },
    WorldRotationAxis: {
      get: (node) => (store.get(node, "Attachment0")?.WorldCFrame ?? CFrame.identity).mul(inclinationOf(node)).XVector,
    },
  },
});
