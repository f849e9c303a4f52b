// https://create.roblox.com/docs/reference/engine/classes/InputContext
import { define } from "../define";
import { reset } from "../InputAction/bindings";

define("InputContext", { modelled: { Enabled: { changed: reset } } });
