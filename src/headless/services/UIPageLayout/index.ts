// https://create.roblox.com/docs/reference/engine/classes/UIPageLayout

import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { define, FIRED } from "../define";
import { readLayout } from "../GuiBase2d/mirror";

function pagesOf(layout: Node): Node<GuiObject>[] {
  const byId = new Map((layout.parent ? tree.children(layout.parent) : []).map((child) => [child.id, child]));
  return readLayout(layout, "pages").mapFiltered((id) => byId.get(id) as Node<GuiObject>);
}

function indexOf(layout: Node, pages: Node<GuiObject>[]): number {
  return math.max(0, pages.indexOf(store.getNode(layout, "CurrentPage") as Node<GuiObject>));
}

/** The page is in place at once. Only `Stopped` waits for the time that Roblox takes to slide it there. */
function turn(layout: Node<UIPageLayout>, choose: (current: number, pages: Node<GuiObject>[]) => number): void {
  const pages = pagesOf(layout);
  if (pages.isEmpty()) return;
  const current = indexOf(layout, pages);
  const wanted = choose(current, pages);
  const page = pages[store.get(layout, "Circular") ? wanted % pages.size() : math.clamp(wanted, 0, pages.size() - 1)];
  if (page === pages[current]) return;
  store.set(layout, "CurrentPage", page.object);
  tree.fire(layout, "PageLeave", pages[current].object);
  tree.fire(layout, "PageEnter", page.object);
  task.delay(store.get(layout, "Animated") ? store.get(layout, "TweenTime") : 0, () => {
    if (store.get(layout, "CurrentPage") === page.object) tree.fire(layout, "Stopped", page.object);
  });
}

export const turnBy = (layout: Node<UIPageLayout>, count: number): void => turn(layout, (current) => current + count);

define("UIPageLayout", {
  modelled: {
    CurrentPage: {
      initial: store.NONE,
      get: (layout) => {
        const pages = pagesOf(layout);
        return pages[indexOf(layout, pages)]?.object;
      },
    },
    PageEnter: FIRED,
    PageLeave: FIRED,
    Stopped: FIRED,
  },
  approximated: {
    Next: (layout) => turnBy(layout, 1),
    Previous: (layout) => turnBy(layout, -1),
    JumpToIndex: (layout, index) => turn(layout, () => index),
    JumpTo: (layout, page) =>
      turn(layout, (current, pages) => {
        const index = pages.indexOf(page as Node<GuiObject>);
        return index < 0 ? current : index;
      }),
  },
});
