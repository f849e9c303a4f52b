// https://create.roblox.com/docs/reference/engine/classes/HapticService
import { define } from "../define";
import { ONLY_SEEN } from "../only-seen";

// No gamepad is ever connected.
define("HapticService", {
  modelled: { IsVibrationSupported: () => false, IsMotorSupported: () => false },
  approximated: { SetMotor: ONLY_SEEN, GetMotor: () => 0 },
});
