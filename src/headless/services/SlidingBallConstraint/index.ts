// https://create.roblox.com/docs/reference/engine/classes/SlidingBallConstraint

import { relativeFrame } from "../Constraint/measures";
import { define } from "../define";

define("SlidingBallConstraint", { modelled: { CurrentPosition: { get: (slider) => relativeFrame(slider).X } } });
