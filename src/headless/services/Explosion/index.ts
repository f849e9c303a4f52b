// https://create.roblox.com/docs/reference/engine/classes/Explosion
import { define, FIRED } from "../define";

define("Explosion", { modelled: { Hit: FIRED, LocalTransparencyModifier: { initial: 0 } } });
