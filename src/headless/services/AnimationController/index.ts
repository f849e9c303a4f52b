// https://create.roblox.com/docs/reference/engine/classes/AnimationController

import { ANIMATOR_SHORTCUTS } from "../Animator/shortcuts";
import { define, FIRED } from "../define";

define("AnimationController", { modelled: { ...ANIMATOR_SHORTCUTS, AnimationPlayed: FIRED } });
