// Finds the pixel at which a player would point for a GUI element or a part.
import { pathOf } from "../place/ids";
import { parsePath } from "../place/path-parser";
import { Resolver, resolve } from "../place/resolver";
import { boundsOf, currentCamera } from "../playtest/viewport";
import { fail } from "../portable/failure";
import { localPlayer } from "./character";

const playerGui = (): Instance => localPlayer().FindFirstChildOfClass("PlayerGui") as Instance;
const guiInset = (): Vector2 => game.GetService("GuiService").GetGuiInset()[0];

/** A GUI is designed in StarterGui, and shown from its copy in PlayerGui. Its path may also start with its name. */
export function resolveShown(path: string): Instance {
  const segments = parsePath(path);
  if (segments.size() > 1 && segments[0].name === "game") segments.shift();
  const { name } = segments[0];
  if (name === "StarterGui" || name === "PlayerGui") segments.shift();
  else if (game.FindFirstChild(name) || !playerGui()?.FindFirstChild(name)) return resolve(path);
  return new Resolver().follow([...parsePath(pathOf(playerGui())), ...segments], true) as Instance;
}

function centreOfElement(element: GuiObject, path: string): Vector2 {
  for (let each: Instance | undefined = element; each; each = each.Parent) {
    if ((each.IsA("GuiObject") && !each.Visible) || (each.IsA("LayerCollector") && !each.Enabled)) {
      fail("failed", `${path} is not on screen: ${each.Name} is hidden.`, "Open it first, as a player would.");
    }
  }
  if (!element.IsDescendantOf(playerGui()) || !element.FindFirstAncestorWhichIsA("ScreenGui"))
    fail("invalid_argument", `${path} is not in one of the player's ScreenGuis.`, "Click it by position.");
  const centre = element.AbsolutePosition.add(element.AbsoluteSize.div(2));
  const isWithin = (corner: Vector2, size: Vector2): boolean => centre.Max(corner).Min(corner.add(size)) === centre;
  if (!isWithin(Vector2.zero.sub(guiInset()), currentCamera().ViewportSize))
    fail("failed", `${path} is off the screen.`, "Open it or scroll to it first, as a player would.");
  for (let each = element.Parent; each; each = each.Parent) {
    if (each.IsA("GuiObject") && each.ClipsDescendants && !isWithin(each.AbsolutePosition, each.AbsoluteSize))
      fail("failed", `${path} is cut off by ${each.Name}.`, "Scroll to it first, as a player would.");
  }
  return centre.add(guiInset());
}

/** The default camera keeps the direction that it is given. A scripted one is left alone. */
export function lookAt(point: Vector3): void {
  const camera = currentCamera();
  if (camera.CameraType === Enum.CameraType.Scriptable) return;
  camera.CFrame = CFrame.lookAt(camera.Focus.Position, point);
  task.wait(0.1);
}

export const isMouseLocked = (): boolean =>
  game.GetService("UserInputService").MouseBehavior !== Enum.MouseBehavior.Default;

/** Moves the mouse onto an element, or onto a part, turning the camera if it must. Returns the pixel. */
export function pointAt(input: VirtualInput, subject: Instance, path: string): Vector2 {
  if (subject.IsA("GuiObject")) {
    const centre = centreOfElement(subject, path);
    input.SendMousePosition(centre);
    return centre;
  }
  const holder = subject.IsA("ClickDetector") ? (subject.Parent as Instance) : subject;
  const bounds = holder.IsDescendantOf(game.GetService("Workspace")) ? boundsOf(holder) : undefined;
  if (!bounds)
    return fail(
      "invalid_argument",
      `${path} is a ${subject.ClassName} with no parts in Workspace.`,
      "Name a GUI element, a part or a model.",
    );
  const mouse = localPlayer().GetMouse();
  const attempt = (point: Vector3): Vector2 | undefined => {
    const [{ X, Y }, isInView] = currentCamera().WorldToViewportPoint(point);
    if (!isInView || Y < guiInset().Y) return undefined;
    if (!isMouseLocked()) input.SendMousePosition(new Vector2(X, Y));
    task.wait();
    return mouse.Target === holder || mouse.Target?.IsDescendantOf(holder) ? new Vector2(X, Y) : undefined;
  };
  // The middle of a model can be empty.
  for (const point of [bounds.centre, holder.FindFirstChildWhichIsA("BasePart", true)?.Position].filterUndefined()) {
    let pixel = attempt(point);
    if (!pixel) lookAt(point);
    pixel ??= attempt(point);
    if (pixel) return pixel;
  }
  const cause = mouse.Target ? `${pathOf(mouse.Target)} is in the way` : "it is out of view";
  return fail("failed", `The mouse cannot reach ${path}: ${cause}.`, "Walk to where the player can see it.");
}
