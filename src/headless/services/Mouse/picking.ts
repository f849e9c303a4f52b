// What is under the pointer.
import * as tree from "../../luau/model/tree";
import { castPast, currentCamera, cutoffDistance, rayThrough } from "../Camera/projection";
import { localCharacter } from "../Players/local-character";
import { pointer } from "../UserInputService/devices";

export const REACH = 1000;

export const pointerRay = (): Ray => rayThrough(currentCamera(), pointer());

/** Roblox's camera moves in front of a wall behind the character. Ours stays, so what it sees starts past that wall. */
export function blockedDepth(ignored: Instance[]): number {
  const camera = currentCamera();
  return camera.CameraType === Enum.CameraType.Custom ? cutoffDistance(camera, ignored) + 0.1 : 0;
}

export function pick(filter?: Instance): RaycastResult | undefined {
  const ignored = [localCharacter()?.object, filter].filterUndefined();
  const { Origin: origin, Direction: way } = rayThrough(currentCamera(), pointer(), blockedDepth(ignored));
  return castPast(ignored, origin, way.mul(REACH));
}

export function tellMouse(mouse: Node<Mouse>, input: InputObject): void {
  const [kind, isPress] = [input.UserInputType.Name, input.UserInputState === Enum.UserInputState.Begin];
  if (kind === "MouseMovement") tree.fire(mouse, "Move");
  else if (kind === "MouseWheel") tree.fire(mouse, input.Position.Z > 0 ? "WheelForward" : "WheelBackward");
  else if (kind === "MouseButton1") tree.fire(mouse, isPress ? "Button1Down" : "Button1Up");
  else if (kind === "MouseButton2") tree.fire(mouse, isPress ? "Button2Down" : "Button2Up");
  else if (kind === "Keyboard") tree.fire(mouse, isPress ? "KeyDown" : "KeyUp", string.char(input.KeyCode.Value % 256));
}
