// https://create.roblox.com/docs/reference/engine/classes/Attachment
import * as store from "../../luau/model/store";
import { define } from "../define";
import { frameView } from "../frame-views";

function parentFrame({ parent }: Node): CFrame {
  if (parent?.class.isA.Attachment) return (parent.object as Attachment).WorldCFrame;
  return parent?.class.isA.BasePart ? store.get(parent, "CFrame") : CFrame.identity;
}

define("Attachment", {
  modelled: {
    Position: frameView("CFrame", "position"),
    Orientation: frameView("CFrame", "orientation"),
    Rotation: frameView("CFrame", "rotation"),
    Axis: frameView("CFrame", "right"),
    SecondaryAxis: frameView("CFrame", "up"),
    WorldCFrame: {
      from: ["CFrame"],
      get: (node) => parentFrame(node).mul(store.get(node, "CFrame")),
      set: (node, frame) => store.set(node, "CFrame", parentFrame(node).Inverse().mul(frame)),
    },
    WorldPosition: frameView("WorldCFrame", "position"),
    WorldOrientation: frameView("WorldCFrame", "orientation"),
    WorldRotation: frameView("WorldCFrame", "rotation"),
    WorldAxis: frameView("WorldCFrame", "right"),
    WorldSecondaryAxis: frameView("WorldCFrame", "up"),
  },
});
