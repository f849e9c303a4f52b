// https://create.roblox.com/docs/reference/engine/classes/PlayerScripts
import { define } from "../define";
import { ONLY_SEEN } from "../only-seen";

// These fill the choices in Roblox's settings menu.
define("PlayerScripts", {
  approximated: {
    ClearComputerCameraMovementModes: ONLY_SEEN,
    ClearComputerMovementModes: ONLY_SEEN,
    ClearTouchCameraMovementModes: ONLY_SEEN,
    ClearTouchMovementModes: ONLY_SEEN,
    RegisterComputerCameraMovementMode: ONLY_SEEN,
    RegisterComputerMovementMode: ONLY_SEEN,
    RegisterTouchCameraMovementMode: ONLY_SEEN,
    RegisterTouchMovementMode: ONLY_SEEN,
  },
});
