import type { Call, Input, Output } from "../../call";
import { toEnumItem } from "../../place/from-json";
import { pathOf } from "../../place/ids";
import { resolve } from "../../place/resolver";
import { boundsOf, checkRendering } from "../../playtest/viewport";
import { asFailure, eachOf, fail } from "../../portable/failure";
import { waitUntil } from "../../waiting";

type Action = Input<"send_input">["actions"][number];

const TAP_SECONDS = 0.05;
const WALK_SECONDS = 15;
const ARRIVED_STUDS = 2;
const DIGITS = "Zero One Two Three Four Five Six Seven Eight Nine".split(" ");
const BUTTONS = {
  left: Enum.UserInputType.MouseButton1,
  right: Enum.UserInputType.MouseButton2,
  middle: Enum.UserInputType.MouseButton3,
};

function keyOf({ key }: Action): Enum.KeyCode {
  if (key === undefined) return fail("invalid_argument", "key is missing.", "Name a KeyCode, such as W or Space.");
  return toEnumItem("KeyCode", key.size() === 1 ? (DIGITS[tonumber(key) ?? -1] ?? key.upper()) : key) as Enum.KeyCode;
}

function check(action: Action): void {
  const { action: kind, path, position } = action;
  if (kind === "key" || kind === "keyDown" || kind === "keyUp") keyOf(action);
  else if (kind === "text" && action.text === undefined) fail("invalid_argument", "text is missing.", "Give it.");
  else if (kind === "wait" && action.seconds === undefined) fail("invalid_argument", "seconds is missing.", "Give it.");
  else if (kind === "move" || kind === "click" || kind === "walk") {
    if (path === undefined ? position?.size() === (kind === "walk" ? 3 : 2) : position === undefined) return;
    fail(
      "invalid_argument",
      "It needs a path or a position.",
      `A position is ${kind === "walk" ? "[x, y, z]" : "[x, y]"}.`,
    );
  }
}

/** A GUI is designed in StarterGui, and shown from its copy in PlayerGui. */
function shownElement(path: string): GuiObject {
  const playerGui = game.GetService("Players").LocalPlayer.FindFirstChildOfClass("PlayerGui") as Instance;
  const [, rest] = path.gsub("^game%.", "")[0].match("^(%a+Gui)([.%[].*)");
  const element = resolve(rest === undefined ? path : pathOf(playerGui) + rest);
  if (!element.IsA("GuiObject"))
    return fail("invalid_argument", `${path} is a ${element.ClassName}.`, "Name a GUI element.");
  for (let each: Instance | undefined = element; each; each = each.Parent) {
    if ((each.IsA("GuiObject") && !each.Visible) || (each.IsA("LayerCollector") && !each.Enabled)) {
      fail("failed", `${path} is not on screen: ${each.Name} is hidden.`, "Open it first, as a player would.");
    }
  }
  if (element.IsDescendantOf(playerGui) && element.FindFirstAncestorWhichIsA("ScreenGui")) return element;
  return fail("invalid_argument", `${path} is not in one of the player's ScreenGuis.`, "Click it by position.");
}

function pointOf({ path, position }: Action): Vector2 {
  if (path === undefined) return new Vector2(...(position as [0, 0]));
  const { AbsolutePosition, AbsoluteSize } = shownElement(path);
  return AbsolutePosition.add(AbsoluteSize.div(2)).add(game.GetService("GuiService").GetGuiInset()[0]);
}

/** In a straight line. MoveToFinished also fires on giving up, so arrival is measured. */
function walk({ path, position, seconds = WALK_SECONDS }: Action, call: Call): string {
  const bounds = path === undefined ? undefined : boundsOf(resolve(path));
  if (path !== undefined && !bounds) fail("invalid_argument", `${path} has no parts.`, "Name a part or a model.");
  const goal = bounds?.centre ?? new Vector3(...(position as [0, 0, 0]));
  const character = (): Model | undefined => game.GetService("Players").LocalPlayer.Character;
  waitUntil(() => character()?.FindFirstChild("HumanoidRootPart") !== undefined, 5);
  const humanoid = character()?.FindFirstChildOfClass("Humanoid");
  const root = character()?.FindFirstChild("HumanoidRootPart") as BasePart | undefined;
  if (!humanoid || !root) return fail("failed", "The player has no character.", "Wait for it to spawn.");
  const distance = (): number => goal.sub(root.Position).mul(new Vector3(1, 0, 1)).Magnitude;
  const deadline = os.clock() + seconds;
  do humanoid.MoveTo(goal);
  while (!waitUntil(() => call.cancelled || distance() <= ARRIVED_STUDS, 0.5) && os.clock() < deadline);
  const where = "[%.1f, %.1f, %.1f]".format(root.Position.X, root.Position.Y, root.Position.Z);
  if (distance() <= ARRIVED_STUDS) return `walked to ${where}`;
  humanoid.MoveTo(root.Position);
  const message = `The character stopped at ${where}, ${"%.1f".format(distance())} studs short.`;
  return fail("failed", message, "Walk round what is in the way with several points, or allow more seconds.");
}

/** One VirtualInput for the whole test: only the one that pressed a key can release it. */
let device: VirtualInput | undefined;

export function sendInput({ actions }: Input<"send_input">, call: Call): Output<"send_input"> {
  eachOf("actions", actions, check);
  device ??= game.GetService("UserInputService").CreateVirtualInput() as VirtualInput | undefined;
  const input = device ?? fail("unavailable", "This Studio offers no virtual input.", "Update Studio.");
  checkRendering();

  const releases = new Map<EnumItem, () => void>();
  const pause = (seconds: number): boolean => waitUntil(() => call.cancelled, seconds);
  const hold = (item: EnumItem, set: (down: boolean) => void): void => {
    if (releases.has(item)) return;
    set(true);
    releases.set(item, () => set(false));
  };
  const release = (item: EnumItem): void => {
    releases.get(item)?.();
    releases.delete(item);
  };
  const perform = (action: Action): string => {
    const { action: kind, seconds } = action;
    if (kind === "walk") return walk(action, call);
    if (kind === "wait") pause(seconds as number);
    else if (kind === "text") input.SendTextInput(action.text as string);
    else if (kind === "move" || kind === "click") {
      const point = pointOf(action);
      input.SendMousePosition(point);
      const button = BUTTONS[action.button ?? "left"];
      if (kind === "click") {
        task.wait();
        hold(button, (down) => input.SendMouseButton(point, button, down, 0));
        pause(seconds ?? TAP_SECONDS);
        release(button);
      }
      return `${kind} at [${math.round(point.X)}, ${math.round(point.Y)}]`;
    } else {
      const key = keyOf(action);
      if (kind !== "keyUp") hold(key, (down) => input.SendKey(down, key, false));
      if (kind === "key") pause(seconds ?? TAP_SECONDS);
      if (kind !== "keyDown") release(key);
      return `${kind} ${key.Name}`;
    }
    return kind;
  };

  const done: string[] = [];
  const [ok, thrown] = pcall(() =>
    eachOf("actions", actions, (action) => {
      const line = perform(action);
      if (call.cancelled) fail("cancelled", "The input was stopped part of the way.", "See done for what was sent.");
      done.push(line);
      task.wait();
    }),
  );
  for (const [, letGo] of releases) pcall(letGo);
  if (ok) return { done };
  const { code, message, hint } = asFailure(thrown);
  return fail(code, message, hint, { done });
}
