import type { Screen } from "../../contract/devices.ts";
import type { Properties, SceneClass } from "./properties.ts";
import { type Kind, kindOf, type Values } from "./values.ts";

/** An instance on its way to another thread or process. Parents come first, and a value left out is the default. */
export type SceneRow = [id: number, parentId: number, className: string, name: string, values?: Values];

/** Some services of one DataModel at one moment. */
export interface Scene {
  rows: SceneRow[];
  localPlayer?: number;
  screen: Screen;
}

/** An instance, with only what layout and pictures need. */
export interface Item<Props = unknown> {
  readonly id: number;
  readonly kind: Kind;
  name: string;
  readonly props: Props;
  parent?: Item;
  children: Item[];
}

export function isA<Name extends SceneClass>(item: Item | undefined, className: Name): item is Item<Properties<Name>> {
  return item?.kind.isA[className] === true;
}

export function childOfClass<Name extends SceneClass>(item: Item, className: Name): Item<Properties<Name>> | undefined {
  return item.children.find((child) => isA(child, className));
}

/** Makes the items and enters them in `byId`. Returns those that have no parent there. */
export function addRows(rows: SceneRow[], byId: Map<number, Item>): Item[] {
  const roots: Item[] = [];
  for (const [id, parentId, className, name, values] of rows) {
    const kind = kindOf(className);
    const parent = byId.get(parentId);
    const item = { id, kind, name, props: { ...kind.defaults, ...values }, parent, children: [] };
    byId.set(id, item);
    (parent?.children ?? roots).push(item);
  }
  return roots;
}

/** `root` and everything under it, parents first, without the branches that `keep` refuses. Safe at any depth. */
export function itemsUnder(root: Item, keep: (item: Item) => boolean = () => true): Item[] {
  const found: Item[] = [];
  const pending = [root];
  for (let next = pending.pop(); next; next = pending.pop()) {
    found.push(next);
    for (let index = next.children.length - 1; index >= 0; index--) {
      if (keep(next.children[index])) pending.push(next.children[index]);
    }
  }
  return found;
}
