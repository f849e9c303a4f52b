// https://create.roblox.com/docs/reference/engine/classes/StudioService
import { define } from "../define";

define("StudioService", {
  approximated: {
    // Nobody is signed in.
    GetUserId: () => 0,
    StudioLocaleId: { get: () => "en_US" },
    GridSize: { get: () => 1 },
    RotateIncrement: { get: () => 45 },
  },
});
