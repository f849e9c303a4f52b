// https://create.roblox.com/docs/reference/engine/classes/Mouse

import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { currentCamera } from "../Camera/projection";
import { define, FIRED } from "../define";
import { viewportSize } from "../GuiBase2d/screen";
import { guiInset, pointer } from "../UserInputService/devices";
import { pick, pointerRay, REACH } from "./picking";

const under = (mouse: Node<Mouse>): RaycastResult | undefined => pick(store.get(mouse, "TargetFilter"));

function surfaceOf(hit: RaycastResult | undefined): Enum.NormalId {
  const normal = hit ? hit.Instance.CFrame.VectorToObjectSpace(hit.Normal) : Vector3.xAxis;
  return Enum.NormalId.GetEnumItems().sort(
    (a, b) => Vector3.FromNormalId(a).Dot(normal) > Vector3.FromNormalId(b).Dot(normal),
  )[0];
}

define("Mouse", {
  modelled: {
    X: { get: () => math.floor(pointer().X) },
    Y: { get: () => math.floor(pointer().Y - guiInset().Y) },
    ViewSizeX: { get: () => viewportSize().X },
    ViewSizeY: { get: () => viewportSize().Y - guiInset().Y },
    UnitRay: { get: pointerRay },
    Origin: { get: () => CFrame.lookAlong(currentCamera().CFrame.Position, pointerRay().Direction) },
    Hit: {
      get: (mouse) => {
        const { Origin: origin, Direction: way } = pointerRay();
        return CFrame.lookAlong(under(mouse)?.Position ?? origin.add(way.mul(REACH)), way);
      },
    },
    Target: { get: (mouse) => under(mouse)?.Instance },
    TargetSurface: { get: (mouse) => surfaceOf(under(mouse)) },
    TargetFilter: { initial: store.NONE },
    Button1Down: FIRED,
    Button1Up: FIRED,
    Button2Down: FIRED,
    Button2Up: FIRED,
    KeyDown: FIRED,
    KeyUp: FIRED,
    Move: FIRED,
    WheelBackward: FIRED,
    WheelForward: FIRED,
    Idle: (mouse, signal) => {
      signal.onConnect = () => {
        signal.onConnect = undefined;
        place.service("RunService").object.Heartbeat.Connect(() => tree.fire(mouse, "Idle"));
      };
    },
  },
});
