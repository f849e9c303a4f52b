// https://create.roblox.com/docs/reference/engine/classes/Script
import { define } from "../define";
import { limitedString } from "../property-specs";

define("Script", { modelled: { Source: limitedString("Source") } });
