// https://create.roblox.com/docs/reference/engine/classes/AudioListener
import { define } from "../define";
import { ATTENUATION, wired } from "../Wire/pins";

define("AudioListener", { modelled: wired([], ["Output"]), approximated: ATTENUATION });
