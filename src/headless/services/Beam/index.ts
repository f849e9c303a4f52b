// https://create.roblox.com/docs/reference/engine/classes/Beam
import { define } from "../define";

define("Beam", { modelled: { LocalTransparencyModifier: { initial: 0 } } });
