// https://create.roblox.com/docs/reference/engine/classes/DataStoreKeyInfo
import * as values from "../../luau/model/values";
import { define } from "../define";

define("DataStoreKeyInfo", {
  modelled: {
    Version: { initial: "" },
    CreatedTime: { initial: 0 },
    UpdatedTime: { initial: 0 },
    GetUserIds: (info) => values.copy(info.entry?.userIds ?? []),
    GetMetadata: (info) => values.copy(info.entry?.metadata ?? {}),
  },
});
