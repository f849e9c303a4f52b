// https://create.roblox.com/docs/reference/engine/classes/ModuleScript
import { define } from "../define";
import { limitedString } from "../property-specs";

define("ModuleScript", { modelled: { Source: limitedString("Source") } });
