// https://create.roblox.com/docs/reference/engine/classes/ValueBase
import { define, FIRED } from "../define";

define("ValueBase", { modelled: { Changed: FIRED } });
