// https://create.roblox.com/docs/reference/engine/classes/HingeConstraint

import { relativeFrame, twistOf } from "../Constraint/measures";
import { define } from "../define";

define("HingeConstraint", { modelled: { CurrentAngle: { get: (hinge) => twistOf(relativeFrame(hinge)) } } });
