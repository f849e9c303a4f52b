// https://create.roblox.com/docs/reference/engine/classes/VirtualInput

import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import session from "../../luau/session";
import { define } from "../define";
import { rendering } from "../RunService";
import { routeKey, typeText } from "../TextBox/focus";
import { devices, guiInset, isDown, mouseBehavior, pointer } from "../UserInputService/devices";
import { dispatch } from "../UserInputService/dispatch";

const [Key, Kind, State] = [Enum.KeyCode, Enum.UserInputType, Enum.UserInputState];
const MOUSE_BUTTONS: Enum.UserInputType[] = [Kind.MouseButton1, Kind.MouseButton2, Kind.MouseButton3];
const REPEATING: Enum.KeyCode[] = [Key.Backspace, Key.Delete, Key.Left, Key.Right, Key.Up, Key.Down];
const TOP_BAR_BUTTONS_WIDTH = 200;

/** As in Studio, input outside a client that is being drawn is dropped without a word. */
const isHeard = (): boolean => session.role === "client" && rendering.isOn;
const stateOf = (isPressed: boolean): Enum.UserInputState => (isPressed ? State.Begin : State.End);

function mouseInput(
  kind: Enum.UserInputType,
  state: Enum.UserInputState,
  delta = Vector2.zero,
  wheel = 0,
): InputObject {
  const { X: x, Y: y } = pointer().sub(guiInset());
  const [Position, Delta] = [new Vector3(x, y, wheel), new Vector3(delta.X, delta.Y, 0)];
  return store.create("InputObject", undefined, { UserInputType: kind, UserInputState: state, Position, Delta }).object;
}

function moveBy(delta: Vector2): void {
  [devices.delta, devices.deltaAt] = [delta, scheduler.now()];
  dispatch(mouseInput(Kind.MouseMovement, State.Change, delta));
}

function moveTo(position: Vector2): void {
  if (position.Y < guiInset().Y && position.X < TOP_BAR_BUTTONS_WIDTH) error("The position overlaps CoreGui", 0);
  if (!isHeard() || position === devices.pointer) return;
  if (mouseBehavior() !== Enum.MouseBehavior.Default) return;
  devices.pointer = position;
  dispatch(mouseInput(Kind.MouseMovement, State.Change));
}

define("VirtualInput", {
  modelled: {
    SendKey: (_, isPressed, key, isRepeated) => {
      if (key === Key.Escape) error("The key Escape is bound to a core action", 0);
      if (isRepeated && !REPEATING.includes(key)) error(`The key ${key.Name} does not repeat`, 0);
      const input = store.create("InputObject", undefined, {
        UserInputType: Kind.Keyboard,
        UserInputState: stateOf(isPressed),
        KeyCode: key,
      });
      if (isHeard() && isRepeated) routeKey(input.object);
      else if (isHeard() && isDown(key) !== isPressed) dispatch(input.object);
    },
    SendMouseButton: (_, position, button, isPressed) => {
      if (!MOUSE_BUTTONS.includes(button)) error(`${button} is not a mouse button`, 0);
      if (isHeard() && isDown(button) === isPressed) error("The button is already in that state", 0);
      moveTo(position);
      if (isHeard()) dispatch(mouseInput(button, stateOf(isPressed)));
    },
    SendMousePosition: (_, position) => moveTo(position),
    SendMouseDelta: (_, delta) => {
      if (mouseBehavior() === Enum.MouseBehavior.Default) error("The cursor is not locked", 0);
      if (isHeard()) moveBy(delta.mul(store.get(place.service("UserInputService"), "MouseDeltaSensitivity")));
    },
    SendPointerAction: (_, position, action) => {
      const {
        Wheel: wheel = 0,
        Pan: pan = Vector2.zero,
        Pinch: pinch = 0,
      } = action as { Wheel?: number; Pan?: Vector2; Pinch?: number };
      moveTo(position);
      if (!isHeard() || (wheel === 0 && pinch === 0 && pan === Vector2.zero)) return;
      const isUsed = wheel !== 0 && dispatch(mouseInput(Kind.MouseWheel, State.Change, undefined, wheel));
      tree.fire(place.service("UserInputService"), "PointerAction", wheel, pan, pinch, isUsed);
    },
    SendTextInput: (_, text) => {
      if (isHeard()) typeText(text);
    },
  },
});
