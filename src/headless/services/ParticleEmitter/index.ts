// https://create.roblox.com/docs/reference/engine/classes/ParticleEmitter
import { define } from "../define";

define("ParticleEmitter", { modelled: { LocalTransparencyModifier: { initial: 0 } } });
