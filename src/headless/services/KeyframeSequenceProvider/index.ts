// https://create.roblox.com/docs/reference/engine/classes/KeyframeSequenceProvider

import { register, sequenceOf } from "../Animator/clips";
import { define } from "../define";

define("KeyframeSequenceProvider", {
  modelled: {
    RegisterKeyframeSequence: register,
    RegisterActiveKeyframeSequence: register,
    GetKeyframeSequence: sequenceOf,
    GetKeyframeSequenceAsync: sequenceOf,
  },
});
