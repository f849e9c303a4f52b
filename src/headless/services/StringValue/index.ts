// https://create.roblox.com/docs/reference/engine/classes/StringValue
import { define } from "../define";
import { limitedString } from "../property-specs";

define("StringValue", { modelled: { Value: limitedString("Value") } });
