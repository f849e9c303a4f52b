// https://create.roblox.com/docs/reference/engine/classes/MemoryStoreService
import * as tree from "../../luau/model/tree";
import { define } from "../define";
import { Table } from "../web/backend";
import { checkKey } from "./items";

function open(className: ClassName, name: string, invisibleSeconds?: number): Instance {
  checkKey(name);
  const node = tree.create(className, name) as Node;
  node.memory = new Table(`${className}/${name}`);
  node.invisibleSeconds = invisibleSeconds;
  return node.object;
}

define("MemoryStoreService", {
  approximated: {
    GetHashMap: (_, name) => open("MemoryStoreHashMap", name),
    GetSortedMap: (_, name) => open("MemoryStoreSortedMap", name),
    GetQueue: (_, name, invisibleSeconds = 30) => open("MemoryStoreQueue", name, invisibleSeconds),
  },
});
