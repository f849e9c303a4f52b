// https://create.roblox.com/docs/reference/engine/classes/Camera
import * as kinds from "../../luau/datatypes/kinds";
import * as casts from "../../luau/model/casts";
import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { define, FIRED } from "../define";
import { screenListeners, viewportSize } from "../GuiBase2d/screen";
import { aliasOf } from "../property-specs";
import { guiInset } from "../UserInputService/devices";
import { currentCamera, cutoffDistance, partsBetween, project, rayThrough } from "./projection";

declare global {
  interface NodeState {
    roll?: number;
  }
}

const limited = (degrees: number): number => math.clamp(degrees, 1, 120);
const widened = (degrees: number, by: number): number => math.deg(2 * math.atan(math.tan(math.rad(degrees / 2)) * by));

/** The angle across a length of the viewport other than its height. */
function angleAcross(length: (size: Vector2) => number): PropertySpec<Camera, number> {
  const ratio = (): number => length(viewportSize()) / viewportSize().Y;
  return {
    from: ["FieldOfView"],
    get: (camera) => widened(store.get(camera, "FieldOfView"), ratio()),
    set: (camera, degrees) => store.set(camera, "FieldOfView", limited(widened(degrees, 1 / ratio()))),
  };
}

function toPixel(camera: Camera, point: Vector3, inset: Vector2): LuaTuple<[Vector3, boolean]> {
  const [pixel, isInView] = project(camera, point);
  return $tuple(pixel.sub(new Vector3(inset.X, inset.Y, 0)), isInView);
}

screenListeners.push(() => tree.announce(tree.nodeOf(currentCamera()), "ViewportSize"));

define("Camera", {
  modelled: {
    FieldOfView: { adjust: (_, degrees) => limited(degrees) },
    DiagonalFieldOfView: angleAcross((size) => size.Magnitude),
    MaxAxisFieldOfView: angleAcross((size) => math.max(size.X, size.Y)),
    CoordinateFrame: aliasOf("CFrame"),
    ViewportSize: { get: viewportSize },
    NearPlaneZ: { initial: -0.1 },
    GetRenderCFrame: (camera) => camera.object.CFrame.mul(CFrame.Angles(0, 0, camera.roll ?? 0)),
    GetRoll: (camera) => camera.roll ?? 0,
    SetRoll: (camera, angle) => {
      camera.roll = angle;
    },
    ViewportPointToRay: ({ object }, x, y, depth) => rayThrough(object, new Vector2(x, y), depth),
    ScreenPointToRay: ({ object }, x, y, depth) => rayThrough(object, new Vector2(x, y).add(guiInset()), depth),
    WorldToViewportPoint: ({ object }, point) => toPixel(object, point, Vector2.zero),
    WorldToScreenPoint: ({ object }, point) => toPixel(object, point, guiInset()),
    GetPartsObscuringTarget: ({ object }, points, ignored) => {
      const found: BasePart[] = [];
      for (const point of points) {
        const skipped = [...tree.objects(casts.nodes(ignored)), ...found];
        for (const part of partsBetween(object.CFrame.Position, kinds.expect(point, "Vector3"), skipped))
          found.push(part);
      }
      return found;
    },
    GetLargestCutoffDistance: ({ object }, ignored) => cutoffDistance(object, tree.objects(casts.nodes(ignored))),
    InterpolationFinished: FIRED,
    Interpolate: (camera, to, focus, seconds) => {
      const goals = { CFrame: CFrame.lookAt(to.Position, focus.Position), Focus: focus };
      const tween = place
        .service("TweenService")
        .object.Create(camera.object, new TweenInfo(seconds, Enum.EasingStyle.Linear), goals);
      tween.Completed.Once(() => tree.fire(camera, "InterpolationFinished"));
      tween.Play();
    },
    ZoomToExtents: ({ object }, box, size) => {
      const distance = size.Magnitude / 2 / math.sin(math.rad(object.FieldOfView / 2));
      object.CFrame = object.CFrame.Rotation.add(box.Position.sub(object.CFrame.LookVector.mul(distance)));
      object.Focus = new CFrame(box.Position);
    },
  },
});
