// https://create.roblox.com/docs/reference/engine/classes/MemoryStoreQueue
import * as scheduler from "../../luau/scheduler";
import session from "../../luau/session";
import { define } from "../define";
import { allLiving, checkCount, itemsOf, memoryRequest, newItem } from "../MemoryStoreService/items";
import { unixMilliseconds } from "../web/backend";

const MAX_READ = 100;
const POLL_SECONDS = 2;
let added = 0;

function visible(node: Node): ReturnType<typeof allLiving> {
  const now = unixMilliseconds();
  return allLiving(node)
    .filter(({ item }) => !item.read || item.read.hiddenUntil <= now)
    .sort((left, right) =>
      left.item.priority === right.item.priority
        ? left.key < right.key
        : (left.item.priority ?? 0) > (right.item.priority ?? 0),
    );
}

define("MemoryStoreQueue", {
  modelled: {
    AddAsync: (node, value, seconds, priority = 0) => {
      const item = { ...newItem(value, seconds), priority };
      memoryRequest("AddAsync");
      itemsOf(node).put("%015d %09d %d".format(unixMilliseconds(), ++added, session.id), item);
    },
    GetSizeAsync: (node, excludesInvisible) => {
      memoryRequest("GetSizeAsync");
      return (excludesInvisible ? visible(node) : allLiving(node)).size();
    },
    ReadAsync: (node, count, isAllOrNothing, seconds = -1): LuaTuple<[unknown, string | undefined]> => {
      checkCount(count, MAX_READ);
      memoryRequest("ReadAsync");
      const deadline = seconds < 0 ? math.huge : scheduler.now() + seconds;
      while (visible(node).size() < (isAllOrNothing ? count : 1)) {
        if (scheduler.now() >= deadline) return $tuple(undefined, undefined);
        task.wait(math.min(POLL_SECONDS, deadline - scheduler.now()));
      }
      const taken = visible(node).filter((_, index) => index < count);
      const hiddenUntil = unixMilliseconds() + (node.invisibleSeconds as number) * 1000;
      const read = { id: `${taken[0].key} ${hiddenUntil}`, hiddenUntil };
      for (const { key, item } of taken) itemsOf(node).put(key, { ...item, read });
      return $tuple(
        taken.map(({ item }) => item.value as defined),
        read.id,
      );
    },
    RemoveAsync: (node, id) => {
      memoryRequest("RemoveAsync");
      for (const { key, item } of allLiving(node)) {
        if (item.read?.id === id && item.read.hiddenUntil > unixMilliseconds()) itemsOf(node).put(key, undefined);
      }
    },
  },
});
