// https://create.roblox.com/docs/reference/engine/classes/MemoryStoreSortedMap
import { define } from "../define";
import * as items from "../MemoryStoreService/items";

interface Position {
  key?: string;
  sortKey?: number | string;
}

const rankOf = ({ sortKey }: Position): number => (sortKey === undefined ? 2 : typeIs(sortKey, "string") ? 1 : 0);

/** Numbers as sort keys come first, then strings, then items with none. A bound with no key stands for all of its sort key. */
function isBefore(left: Position, right: Position): boolean {
  if (rankOf(left) !== rankOf(right)) return rankOf(left) < rankOf(right);
  if (left.sortKey !== right.sortKey) return (left.sortKey as number) < (right.sortKey as number);
  return left.key !== undefined && right.key !== undefined && left.key < right.key;
}

function boundOf(given: unknown): Position | undefined {
  const bound = (typeIs(given, "string") ? { key: given } : given) as Position | undefined;
  return bound && (bound.key !== undefined || bound.sortKey !== undefined) ? bound : undefined;
}

const withSortKey = (item: items.Item | undefined): LuaTuple<[unknown, unknown]> => $tuple(item?.value, item?.sortKey);

define("MemoryStoreSortedMap", {
  modelled: {
    GetAsync: (node, key) => withSortKey(items.get(node, key)),
    SetAsync: items.set,
    UpdateAsync: (node, key, transform, seconds) => withSortKey(items.update(node, key, transform, seconds)),
    RemoveAsync: items.remove,
    GetSizeAsync: (node) => {
      items.memoryRequest("GetSizeAsync");
      return items.allLiving(node).size();
    },
    GetRangeAsync: (node, direction, count, lowerBound, upperBound) => {
      items.checkCount(count);
      items.memoryRequest("GetRangeAsync");
      const lower = boundOf(lowerBound);
      const upper = boundOf(upperBound);
      return items
        .allLiving(node)
        .map(({ key, item }) => ({ key, value: item.value, sortKey: item.sortKey }))
        .filter((each) => (!lower || isBefore(lower, each)) && (!upper || isBefore(each, upper)))
        .sort((left, right) =>
          direction === Enum.SortDirection.Ascending ? isBefore(left, right) : isBefore(right, left),
        )
        .filter((_, index) => index < count);
    },
  },
});
