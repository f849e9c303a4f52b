// https://create.roblox.com/docs/reference/engine/classes/DataStoreListingPages
import { define } from "../define";
import { CURSOR } from "../Pages";

define("DataStoreListingPages", { modelled: { Cursor: CURSOR } });
