// https://create.roblox.com/docs/reference/engine/classes/RopeConstraint

import { DISTANCE } from "../Constraint/measures";
import { define } from "../define";

define("RopeConstraint", { modelled: { CurrentDistance: DISTANCE } });
