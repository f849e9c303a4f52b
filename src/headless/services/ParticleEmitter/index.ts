// https://create.roblox.com/docs/reference/engine/classes/ParticleEmitter
import { define } from "../define";
import { ONLY_SEEN } from "../only-seen";

define("ParticleEmitter", {
  modelled: {
    LocalTransparencyModifier: { initial: 0 },
  },
  approximated: { Emit: ONLY_SEEN, Clear: ONLY_SEEN },
});
