// https://create.roblox.com/docs/reference/engine/classes/ParticleEmitter
import { define } from "../define";
import { ONLY_SEEN } from "../only-seen";
import { view } from "../property-specs";

define("ParticleEmitter", {
  modelled: {
    LocalTransparencyModifier: { initial: 0 },
    VelocitySpread: view(
      "SpreadAngle",
      (angles: Vector2) => angles.X,
      (angle) => new Vector2(angle, angle),
    ),
  },
  approximated: { Emit: ONLY_SEEN, Clear: ONLY_SEEN },
});
