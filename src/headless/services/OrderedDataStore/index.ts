// https://create.roblox.com/docs/reference/engine/classes/OrderedDataStore

import { storeRequest } from "../DataStoreService/budgets";
import { shelfOf } from "../DataStoreService/entries";
import { define } from "../define";
import { pagesOf } from "../Pages";

const MAX_PAGE_SIZE = 100;

function bound(name: string, value: unknown): number | undefined {
  return value === undefined || (typeIs(value, "number") && value % 1 === 0)
    ? value
    : error(`106: ${name} must be an integer.`, 0);
}

define("OrderedDataStore", {
  modelled: {
    GetSortedAsync: (node, isAscending, size, minimum, maximum) => {
      if (size === undefined || size < 1 || size > MAX_PAGE_SIZE)
        error("106: PageSize must be within a predefined range.", 0);
      const [low, high] = [bound("MinValue", minimum) ?? -math.huge, bound("MaxValue", maximum) ?? math.huge];
      if (low > high) error("107: MaxValue must be greater than or equal to MinValue.", 0);
      const fetch = (): void => storeRequest("GetSortedAsync", ["OrderedList"]);
      fetch();
      const { latest, scope } = shelfOf(node);
      const items = latest
        .keys(`${scope}/`)
        .map((key) => ({ key: key.sub(scope.size() + 2), value: latest.get(key)?.value as number }))
        .filter(({ value }) => value >= low && value <= high);
      const isBefore = (left: (typeof items)[0], right: (typeof items)[0]): boolean =>
        left.value === right.value ? left.key < right.key : left.value < right.value;
      items.sort((left, right) => (isAscending ? isBefore(left, right) : isBefore(right, left)));
      return pagesOf("DataStorePages", items, size, fetch);
    },
  },
});
