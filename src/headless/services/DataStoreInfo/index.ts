// https://create.roblox.com/docs/reference/engine/classes/DataStoreInfo
import { define } from "../define";

define("DataStoreInfo", {
  modelled: { DataStoreName: { initial: "" }, CreatedTime: { initial: 0 }, UpdatedTime: { initial: 0 } },
});
