// https://create.roblox.com/docs/reference/engine/classes/InputObject
import { define } from "../define";
import { isDown } from "../UserInputService/devices";

const Key = Enum.KeyCode;
const MODIFIERS = {
  Shift: [Key.LeftShift, Key.RightShift],
  Ctrl: [Key.LeftControl, Key.RightControl],
  Alt: [Key.LeftAlt, Key.RightAlt],
  Meta: [Key.LeftMeta, Key.RightMeta],
};

define("InputObject", {
  modelled: {
    Delta: { initial: Vector3.zero },
    Position: { initial: Vector3.zero },
    KeyCode: { initial: Key.FromValue(0) },
    UserInputState: { initial: Enum.UserInputState.None },
    UserInputType: { initial: Enum.UserInputType.None },
    IsModifierKeyDown: (_, modifier) => (MODIFIERS[modifier.Name] as Enum.KeyCode[]).some(isDown),
  },
});
