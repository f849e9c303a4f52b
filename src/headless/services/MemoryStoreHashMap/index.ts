// https://create.roblox.com/docs/reference/engine/classes/MemoryStoreHashMap
import { define } from "../define";
import * as items from "../MemoryStoreService/items";
import { pagesOf } from "../Pages";

define("MemoryStoreHashMap", {
  modelled: {
    GetAsync: (node, key) => items.get(node, key)?.value,
    SetAsync: (node, key, value, seconds) => items.set(node, key, value, seconds),
    UpdateAsync: (node, key, transform, seconds) => items.update(node, key, transform, seconds)?.value,
    RemoveAsync: items.remove,
    ListItemsAsync: (node, count) => {
      items.checkCount(count);
      const fetch = (): void => items.memoryRequest("ListItemsAsync");
      fetch();
      const all = items.allLiving(node).map(({ key, item }) => ({ key, value: item.value }));
      return pagesOf("MemoryStoreHashMapPages", all, count, fetch);
    },
  },
});
