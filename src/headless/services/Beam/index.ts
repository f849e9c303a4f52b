// https://create.roblox.com/docs/reference/engine/classes/Beam
import { define } from "../define";
import { ONLY_SEEN } from "../only-seen";

define("Beam", {
  modelled: { LocalTransparencyModifier: { initial: 0 } },
  approximated: { SetTextureOffset: ONLY_SEEN },
});
