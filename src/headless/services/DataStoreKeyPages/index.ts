// https://create.roblox.com/docs/reference/engine/classes/DataStoreKeyPages
import { define } from "../define";
import { CURSOR } from "../Pages";

define("DataStoreKeyPages", { modelled: { Cursor: CURSOR } });
