// https://create.roblox.com/docs/reference/engine/classes/AnimationClipProvider

import { register, sequenceOf } from "../Animator/clips";
import { define } from "../define";

define("AnimationClipProvider", {
  modelled: {
    RegisterAnimationClip: register,
    RegisterActiveAnimationClip: register,
    GetAnimationClip: sequenceOf,
    GetAnimationClipAsync: sequenceOf,
  },
});
