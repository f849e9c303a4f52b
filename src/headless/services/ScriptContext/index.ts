// https://create.roblox.com/docs/reference/engine/classes/ScriptContext
import * as host from "../../luau/host";
import { define, FIRED } from "../define";

define("ScriptContext", { modelled: { Error: FIRED, SetTimeout: (_, seconds) => host.call("setTimeout", seconds) } });
