// https://create.roblox.com/docs/reference/engine/classes/Pages
import * as tree from "../../luau/model/tree";
import { define } from "../define";

declare global {
  interface NodeState {
    paging?: Paging;
  }
}

interface Paging {
  items: defined[];
  size: number;
  start: number;
  /** Stands for the request that fetches the next page. */
  fetch?: () => void;
  cursorOf?: (item: never) => string;
}

export function pagesOf<Item extends defined>(
  className: ClassName,
  items: Item[],
  size: number,
  fetch?: () => void,
  cursorOf?: (item: Item) => string,
): Instance {
  const node = tree.create(className) as Node;
  node.paging = { items, size, start: 0, fetch, cursorOf };
  return node.object;
}

const pagingOf = (node: Node<unknown>): Paging => node.paging as Paging;
const isFinished = ({ start, size, items }: Paging): boolean => start + size >= items.size();

export const CURSOR: PropertySpec<unknown, string> = {
  get: (node) => {
    const paging = pagingOf(node);
    return isFinished(paging) ? "" : (paging.cursorOf?.(paging.items[paging.start + paging.size - 1] as never) ?? "");
  },
};

define("Pages", {
  modelled: {
    IsFinished: { get: (node) => isFinished(pagingOf(node)) },
    GetCurrentPage: (node) => {
      const { items, start, size } = pagingOf(node);
      return items.move(start, math.min(start + size, items.size()) - 1, 0, []);
    },
    AdvanceToNextPageAsync: (node) => {
      const paging = pagingOf(node);
      if (isFinished(paging)) error("No pages to advance to", 0);
      if (paging.fetch) paging.fetch();
      else task.wait();
      paging.start += paging.size;
    },
  },
});
