import type { Call, Input, Output } from "../../call";
import { type Action, checkActions, keyOf } from "../../input/actions";
import { isMouseLocked, pointAt, resolveShown } from "../../input/aiming";
import { clickChecked, equip, triggerPrompt, waitFor } from "../../input/using";
import { walk } from "../../input/walking";
import { checkRendering } from "../../playtest/viewport";
import { asFailure, eachOf, fail } from "../../portable/failure";
import { waitUntil } from "../../waiting";

const TAP_SECONDS = 0.05;
const BUTTONS = {
  left: Enum.UserInputType.MouseButton1,
  right: Enum.UserInputType.MouseButton2,
  middle: Enum.UserInputType.MouseButton3,
};

/** One VirtualInput for the whole test: only the one that pressed a key can release it. */
let device: VirtualInput | undefined;

export function sendInput({ actions }: Input<"send_input">, call: Call): Output<"send_input"> {
  checkActions(actions);
  const service = game.GetService("UserInputService");
  device ??= service.CreateVirtualInput() as VirtualInput | undefined;
  const input = device ?? fail("unavailable", "This Studio offers no virtual input.", "Update Studio.");
  checkRendering();

  const releases = new Map<EnumItem, () => void>();
  let point = service.GetMouseLocation();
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

  const useKey = (action: Action): string => {
    const [key, kind] = [keyOf(action), action.action];
    if (kind !== "keyUp") hold(key, (down) => input.SendKey(down, key, false));
    if (kind === "key") pause(action.seconds ?? TAP_SECONDS);
    if (kind !== "keyDown") release(key);
    return `${kind} ${key.Name}`;
  };

  const useMouse = (action: Action): string => {
    const { action: kind, path, position } = action;
    const subject = path === undefined ? undefined : resolveShown(path);
    if (subject) point = pointAt(input, subject, path as string);
    else if (position) {
      point = new Vector2(position[0], position[1]);
      if (!isMouseLocked()) input.SendMousePosition(point);
      else if (kind === "move") input.SendMouseDelta(point.sub(service.GetMouseLocation()));
    }
    if (kind !== "move") task.wait();
    const button = BUTTONS[action.button ?? "left"];
    const press = (): void => hold(button, (down) => input.SendMouseButton(point, button, down, 0));
    if (kind === "scroll") input.SendPointerAction(point, { Wheel: action.amount });
    else if (kind === "mouseDown") press();
    else if (kind === "mouseUp") release(button);
    else if (kind === "click") {
      clickChecked(subject, action, () => {
        press();
        pause(action.seconds ?? TAP_SECONDS);
        release(button);
      });
    }
    return `${kind} at [${math.round(point.X)}, ${math.round(point.Y)}]`;
  };

  const perform = (action: Action): string => {
    const kind = action.action;
    if (kind === "key" || kind === "keyDown" || kind === "keyUp") return useKey(action);
    if (kind === "walk") return walk(action, call);
    if (kind === "waitFor") return waitFor(action, call);
    if (kind === "prompt") return triggerPrompt(action);
    if (kind === "equip") return equip(action);
    if (kind === "wait") pause(action.seconds as number);
    else if (kind !== "text") return useMouse(action);
    else if (service.GetFocusedTextBox()) input.SendTextInput(action.text as string);
    else fail("failed", "No TextBox has the focus, so the text would be lost.", "Click the TextBox first.");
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
