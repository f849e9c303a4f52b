// https://create.roblox.com/docs/reference/engine/classes/DataStoreObjectVersionInfo
import { define } from "../define";

define("DataStoreObjectVersionInfo", {
  modelled: { Version: { initial: "" }, CreatedTime: { initial: 0 }, IsDeleted: { initial: false } },
});
