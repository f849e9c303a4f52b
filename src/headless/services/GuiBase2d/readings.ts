// The properties that layout computes, and the signals of their changes, which fire once a frame.

import * as classes from "../../luau/model/classes";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import { propertyOf } from "../Object";
import { changeListeners, readLayout, rootOf } from "./mirror";

type Name = Exclude<GuiReading, "pages">;

const FRAME = 1 / 60;
const NOT_LAID_OUT = [0, 0];
// biome-ignore format: a plain list
const NAMES: Name[] = ["AbsolutePosition", "AbsoluteSize", "AbsoluteRotation", "TextBounds", "TextFits", "AbsoluteCanvasSize",
  "AbsoluteWindowSize", "AbsoluteContentSize", "AbsoluteCellSize", "AbsoluteCellCount"];

/** The values that listeners last heard of. */
const watched = new WeakMap<Node, Map<Name, number[]>>();
const changedAt = new WeakMap<Node, number>();
const loadedAt = scheduler.now();
let changedRoots = new Set<Node>();
let isAnyWatched = false;

changeListeners.push((root) => {
  changedAt.set(root, scheduler.now());
  if (isAnyWatched) changedRoots.add(root);
});

function watch(node: Node, name: Name): void {
  const heard = watched.get(node) ?? new Map<Name, number[]>();
  if (heard.has(name)) return;
  const root = rootOf(node);
  // Scripts count on hearing of the first layout of what they have just made.
  const isNew = scheduler.now() - (changedAt.get(root) ?? loadedAt) <= FRAME;
  heard.set(name, isNew ? NOT_LAID_OUT : readLayout(node, name));
  watched.set(node, heard);
  isAnyWatched = true;
  if (isNew) changedRoots.add(root);
}

scheduler.frameListeners.push({
  isActive: () => !changedRoots.isEmpty(),
  step: () => {
    if (changedRoots.isEmpty()) return;
    const due = changedRoots;
    changedRoots = new Set();
    const changed: [Node, Name][] = [];
    for (const [node, heard] of watched) {
      if (!node.inGame || !due.has(rootOf(node))) continue;
      for (const [name, before] of heard) {
        const now = readLayout(node, name);
        if (now.every((value, index) => math.abs(value - before[index]) < 1e-4)) continue;
        heard.set(name, now);
        changed.push([node, name]);
      }
    }
    // A handler may change the layout again, so every value is read before any of them runs.
    changed.sort(([a], [b]) => a.id < b.id);
    for (const [node, name] of changed) tree.announce(node, name);
  },
});

export function vectorReading(name: GuiReading): { get: (node: Node) => Vector2 } {
  return {
    get: (node) => {
      const [x, y] = readLayout(node, name);
      return new Vector2(x, y);
    },
  };
}

/** For the classes that have such properties: asking for a signal starts the watch. */
export const WATCHING_MEMBERS = {
  Changed: (node: Node): void => {
    for (const name of NAMES) if (classes.member(node.class, name)) watch(node, name);
  },
  GetPropertyChangedSignal: (node: Node, property: string): RBXScriptSignal => {
    const { name } = propertyOf(node, property);
    if (NAMES.includes(name as Name)) watch(node, name as Name);
    return tree.signal(node, `${name} changed`).public;
  },
};
