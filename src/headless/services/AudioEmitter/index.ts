// https://create.roblox.com/docs/reference/engine/classes/AudioEmitter
import { define } from "../define";
import { ATTENUATION, wired } from "../Wire/pins";

define("AudioEmitter", { modelled: wired(["Input"], []), approximated: ATTENUATION });
