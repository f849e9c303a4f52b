import * as tree from "../../luau/model/tree";
import { liveSet } from "../live-sets";
import { pick } from "../Mouse/picking";
import { interact } from "../Players/interactions";
import { localPlayer } from "../Players/joining";
import { heldTool } from "../Tool/backpack";

let detectors: (() => Node[]) | undefined;
let hovered: Node | undefined;

/** The deepest detector on the part under the pointer or its ancestors, if the character is within its reach. */
function detectorAtPointer(): Node | undefined {
  detectors ??= liveSet("ClickDetector");
  const hit = detectors().isEmpty() ? undefined : pick();
  if (!hit) return undefined;
  for (let holder: Instance = hit.Instance; holder.Parent; holder = holder.Parent as Instance) {
    const detector = holder.FindFirstChildWhichIsA("ClickDetector");
    if (!detector) continue;
    const distance = localPlayer()?.object.DistanceFromCharacter(hit.Position) ?? math.huge;
    return distance <= detector.MaxActivationDistance ? tree.nodeOf(detector) : undefined;
  }
  return undefined;
}

/** Returns whether a detector was clicked. As in Roblox, none is while a tool is held. */
export function routeClick(input: InputObject): boolean {
  const kind = input.UserInputType.Name;
  if (kind !== "MouseMovement" && kind !== "MouseButton1" && kind !== "MouseButton2") return false;
  const detector = heldTool() ? undefined : detectorAtPointer();
  if (detector !== hovered) {
    if (hovered) interact(hovered, "MouseHoverLeave");
    if (detector) interact(detector, "MouseHoverEnter");
    hovered = detector;
  }
  if (!detector || input.UserInputState !== Enum.UserInputState.Begin) return false;
  interact(detector, kind === "MouseButton1" ? "MouseClick" : "RightMouseClick");
  return true;
}
