// https://create.roblox.com/docs/reference/engine/classes/RodConstraint

import { DISTANCE } from "../Constraint/measures";
import { define } from "../define";

define("RodConstraint", { modelled: { CurrentDistance: DISTANCE } });
