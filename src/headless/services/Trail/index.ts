// https://create.roblox.com/docs/reference/engine/classes/Trail
import { define } from "../define";
import { ONLY_SEEN } from "../only-seen";

define("Trail", { modelled: { LocalTransparencyModifier: { initial: 0 } }, approximated: { Clear: ONLY_SEEN } });
