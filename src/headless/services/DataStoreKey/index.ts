// https://create.roblox.com/docs/reference/engine/classes/DataStoreKey
import { define } from "../define";

define("DataStoreKey", { modelled: { KeyName: { initial: "" } } });
