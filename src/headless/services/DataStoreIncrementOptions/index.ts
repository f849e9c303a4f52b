// https://create.roblox.com/docs/reference/engine/classes/DataStoreIncrementOptions

import { METADATA_MEMBERS } from "../DataStoreSetOptions";
import { define } from "../define";

define("DataStoreIncrementOptions", { modelled: METADATA_MEMBERS });
