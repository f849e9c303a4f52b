// https://create.roblox.com/docs/reference/engine/classes/Trail
import { define } from "../define";

define("Trail", { modelled: { LocalTransparencyModifier: { initial: 0 } } });
