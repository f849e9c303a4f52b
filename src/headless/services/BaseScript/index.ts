// https://create.roblox.com/docs/reference/engine/classes/BaseScript
import { define } from "../define";
import { view } from "../property-specs";

const negate = (value: boolean): boolean => !value;

define("BaseScript", { modelled: { Enabled: view("Disabled", negate, negate) } });
