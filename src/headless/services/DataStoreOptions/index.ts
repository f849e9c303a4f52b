// Roblox documents that this call has no effect any more.
import { define } from "../define";

define("DataStoreOptions", { modelled: { SetExperimentalFeatures: () => {} } });
