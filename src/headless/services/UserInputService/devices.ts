// The state of the keyboard and the mouse.

import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import { screen, viewportSize } from "../GuiBase2d/screen";

export type Button = Enum.KeyCode | Enum.UserInputType;

/** The keys and mouse buttons that are down, in the order in which they were pressed. */
export const pressed: InputObject[] = [];

export const devices = {
  /** In viewport pixels. It starts in the middle. */
  pointer: undefined as Vector2 | undefined,
  delta: Vector2.zero,
  deltaAt: -math.huge,
  lastType: Enum.UserInputType.None as Enum.UserInputType,
};

export const buttonOf = (input: InputObject): Button =>
  input.UserInputType === Enum.UserInputType.Keyboard ? input.KeyCode : input.UserInputType;

export const isDown = (button: Button): boolean => pressed.some((input) => buttonOf(input) === button);

export const mouseBehavior = (): Enum.MouseBehavior => store.get(place.service("UserInputService"), "MouseBehavior");

export function pointer(): Vector2 {
  return (mouseBehavior() === Enum.MouseBehavior.LockCenter ? undefined : devices.pointer) ?? viewportSize().div(2);
}

export const guiInset = (): Vector2 => new Vector2(0, screen().topBar);
