// https://create.roblox.com/docs/reference/engine/classes/GamepadService
import { define } from "../define";
import { ONLY_SEEN } from "../only-seen";

// No gamepad is ever connected, so its cursor never shows.
define("GamepadService", {
  modelled: { GamepadCursorEnabled: { initial: false } },
  approximated: { EnableGamepadCursor: ONLY_SEEN, DisableGamepadCursor: ONLY_SEEN },
});
