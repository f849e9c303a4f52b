// https://create.roblox.com/docs/reference/engine/classes/SpringConstraint

import { DISTANCE } from "../Constraint/measures";
import { define } from "../define";

define("SpringConstraint", { modelled: { CurrentLength: DISTANCE } });
