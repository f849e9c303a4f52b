// https://create.roblox.com/docs/reference/engine/classes/DataStore
import * as store from "../../luau/model/store";
import { USUAL_PAGE_SIZE } from "../DataStoreService";
import { storeRequest } from "../DataStoreService/budgets";
import { fullKey, opened, shelfOf, versionsOf } from "../DataStoreService/entries";
import { define } from "../define";
import { pagesOf } from "../Pages";
import { unixMilliseconds } from "../web/backend";

const TEN_MINUTES = 600_000;

define("DataStore", {
  modelled: {
    ListKeysAsync: (node, prefix?: string, size?: number, cursor?: string, excludesDeleted?: boolean) => {
      const { latest, scope } = shelfOf(node);
      const fetch = (): void => storeRequest("ListKeysAsync", ["StandardList"]);
      fetch();
      const stem = scope === "" ? "" : `${scope}/`;
      const items = latest
        .keys(stem + (prefix ?? ""))
        .filter((key) => key > stem + (cursor ?? "") && (!excludesDeleted || latest.get(key)?.value !== undefined))
        .map((key) => store.create("DataStoreKey", undefined, { KeyName: key.sub(stem.size() + 1) }).object);
      return pagesOf("DataStoreKeyPages", items, size || USUAL_PAGE_SIZE, fetch, (key) => key.KeyName);
    },
    ListVersionsAsync: (node, name, direction, from = 0, to = 0, size = 0) => {
      const key = fullKey(shelfOf(node), name);
      const fetch = (): void => storeRequest("ListVersionsAsync", ["StandardList"], name);
      fetch();
      const items: Instance[] = [];
      for (const { version, updated, value } of versionsOf(shelfOf(node), key)) {
        if (updated < from || (to > 0 && updated > to)) continue;
        const fields = { Version: version, CreatedTime: updated, IsDeleted: value === undefined };
        const { object } = store.create("DataStoreObjectVersionInfo", undefined, fields);
        items.insert(direction === Enum.SortDirection.Descending ? 0 : items.size(), object);
      }
      return pagesOf("DataStoreVersionPages", items, size || USUAL_PAGE_SIZE, fetch);
    },
    GetVersionAsync: (node, name, version) => {
      const shelf = shelfOf(node);
      const key = fullKey(shelf, name);
      storeRequest("GetVersionAsync", ["StandardRead"], name);
      return opened(
        shelf,
        versionsOf(shelf, key).find((entry) => entry.version === version),
      );
    },
    GetVersionAtTimeAsync: (node, name, time) => {
      const shelf = shelfOf(node);
      const key = fullKey(shelf, name);
      if (time <= 0 || time > unixMilliseconds() + TEN_MINUTES)
        error("InvalidTimestamp: Timestamp must be positive and not more than ten minutes in the future.", 0);
      storeRequest("GetVersionAtTimeAsync", ["StandardRead"], name);
      return opened(
        shelf,
        versionsOf(shelf, key)
          .filter(({ updated }) => updated <= time)
          .pop(),
      );
    },
    RemoveVersionAsync: (node, name, version) => {
      const shelf = shelfOf(node);
      const key = fullKey(shelf, name);
      storeRequest("RemoveVersionAsync", ["RemoveVersionAsync"], name);
      const rest = versionsOf(shelf, key).filter((entry) => entry.version !== version);
      const newest = rest.pop();
      for (const gone of [version, newest?.version ?? version]) shelf.older?.put(`${key} ${gone}`, undefined);
      shelf.latest.put(key, newest);
      shelf.cache.delete(key);
    },
  },
});
