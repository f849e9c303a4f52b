// https://create.roblox.com/docs/reference/engine/classes/GlobalDataStore

import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as values from "../../luau/model/values";
import * as output from "../../luau/output";
import * as scheduler from "../../luau/scheduler";
import * as signals from "../../luau/signal";
import * as tuples from "../../luau/tuples";
import { type BudgetName, storeRequest } from "../DataStoreService/budgets";
import {
  checked,
  type Entry,
  fullKey,
  opened,
  remember,
  type Shelf,
  shelfOf,
  withoutYield,
  write,
} from "../DataStoreService/entries";
import { define } from "../define";
import "../DataStoreSetOptions";

const MAX_BATCH = 100;

const budget = (shelf: Shelf, kind: "Read" | "Write" | "Remove"): BudgetName =>
  `${shelf.older ? "Standard" : "Ordered"}${kind}` as BudgetName;

function save(node: Node, key: string, content: Parameters<typeof write>[2]): Entry {
  const entry = write(shelfOf(node), key, content);
  tree.fire(node, `updated ${key}`, values.copy(entry.value));
  return entry;
}

define("GlobalDataStore", {
  modelled: {
    GetAsync: (node, name, options) => {
      const shelf = shelfOf(node);
      const key = fullKey(shelf, name);
      const cached = shelf.cache.get(key);
      const isCached =
        cached !== undefined && cached.expires > scheduler.now() && (!options || store.get(options, "UseCache"));
      storeRequest("GetAsync", isCached ? [] : [budget(shelf, "Read")], name);
      return opened(shelf, isCached ? cached.entry : remember(shelf, key, shelf.latest.get(key)));
    },
    BatchGetAsync: (node, names) => {
      const shelf = shelfOf(node);
      if (shelf.older) error("BatchGetAsync is only supported on OrderedDataStore", 0);
      if (names.isEmpty() || names.size() > MAX_BATCH) error(`BatchGetAsync takes from 1 to ${MAX_BATCH} keys`, 0);
      storeRequest("BatchGetAsync", ["OrderedRead"]);
      const found = new Map<unknown, object>();
      for (const name of names) {
        const entry = shelf.latest.get(fullKey(shelf, tostring(name)));
        if (entry) found.set(name, { value: entry.value });
      }
      return found;
    },
    SetAsync: (node, name, value, userIds, options) => {
      const shelf = shelfOf(node);
      const key = fullKey(shelf, name);
      if (value === undefined) error("Argument 2 missing or nil", 0);
      const content = checked(shelf, value, userIds, options?.metadata);
      storeRequest("SetAsync", [budget(shelf, "Write")], name);
      const { version } = save(node, key, content);
      return shelf.older ? version : undefined;
    },
    IncrementAsync: (node, name, delta = 1, userIds, options) => {
      const shelf = shelfOf(node);
      const key = fullKey(shelf, name);
      storeRequest("IncrementAsync", [budget(shelf, "Write")], name);
      const old = shelf.latest.get(key)?.value ?? 0;
      if (!typeIs(old, "number") || old % 1 !== 0)
        error("502: API Services rejected request with error. The existing value is not an integer.", 0);
      return opened(shelf, save(node, key, checked(shelf, old + delta, userIds, options?.metadata)));
    },
    UpdateAsync: (node, name, transform) => {
      const shelf = shelfOf(node);
      const key = fullKey(shelf, name);
      storeRequest("UpdateAsync", [budget(shelf, "Read"), budget(shelf, "Write")], name);
      const [old, info] = opened(shelf, shelf.latest.get(key));
      const results = withoutYield(transform, tuples.pack(old, info));
      // Roblox shows a transform's error in the output and cancels the write. The caller is not told.
      if (!results[1]) output.write("Error", `Transform function error ${results[2]}`);
      if (!results[1] || results[2] === undefined) return opened(shelf, undefined);
      return opened(shelf, save(node, key, checked(shelf, results[2], results[3], results[4])));
    },
    RemoveAsync: (node, name) => {
      const shelf = shelfOf(node);
      const key = fullKey(shelf, name);
      storeRequest("RemoveAsync", [budget(shelf, "Remove")], name);
      const old = shelf.latest.get(key);
      if (old?.value !== undefined) save(node, key, {});
      return opened(shelf, old);
    },
    OnUpdate: (node, name, callback) =>
      signals.connect(tree.signal(node, `updated ${fullKey(shelfOf(node), name)}`), callback),
  },
});
