// Layout runs on the host, on a copy of each GUI that something has asked about. This keeps those copies current.
import * as host from "../../luau/host";
import * as changes from "../../luau/model/changes";
import * as place from "../../luau/model/place";
import * as rows from "../../luau/model/rows";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as values from "../../luau/model/values";
import { screen, screenListeners } from "./screen";

declare global {
  interface NodeState {
    isMirrored?: boolean;
    /** On the root of a GUI: what it was last laid out for, until something in it changes. */
    laidOutFor?: string;
    /** The size of a plugin's widget. */
    widgetSize?: Vector2;
  }
}

type Setting = Parameters<HostCalls["guiLayOut"]>[1];

/** Each is called with the root of a GUI whose layout may have changed. */
export const changeListeners: ((root: Node) => void)[] = [];
const roots = new Set<Node>();
const grownParents = new Set<Node>();
const edited = new Map<Node, Set<string>>();
let dropped: number[] = [];
/** Nothing says when a GUI outside the game is thrown away, so only the latest is kept. */
let outsider: Node | undefined;

const isHolder = ({ class: { isA } }: Node): boolean => isA.GuiObject === true || isA.Folder === true;
const isPart = (node: Node): boolean => isHolder(node) || node.class.isA.UIBase === true;

/** The container that a node is laid out in, or else the outermost element around it. */
export function rootOf(node: Node): Node {
  let root = node;
  for (let each: Node | undefined = node; each; each = each.parent) {
    if (each.class.isA.LayerCollector) return each;
    if (!isPart(each)) break;
    if (each.class.isA.GuiObject) root = each;
  }
  return root;
}

function touch(node: Node): void {
  const root = rootOf(node);
  if (!root.class.isA.GuiBase2d) return;
  root.laidOutFor = undefined;
  for (const listener of changeListeners) listener(root);
}

function forget(top: Node): void {
  for (const node of tree.descendants(top, true)) {
    if (!node.isMirrored) continue;
    if (roots.delete(node) || node === top) dropped.push(node.id);
    node.isMirrored = undefined;
    node.laidOutFor = undefined;
  }
}

changes.observe((kind, node, key, old, value) => {
  if (kind === "parent") {
    if (!roots.isEmpty()) forget(node);
    if (!isPart(node) && !node.class.isA.LayerCollector) return;
    const parent = value as Node | undefined;
    if (parent?.isMirrored) grownParents.add(parent);
    if (old) touch(old as Node);
    touch(node);
  } else if ((kind === "property" || kind === "name") && (node.class.isA.GuiBase2d || node.class.isA.UIBase)) {
    const name = key ?? "Name";
    if (name.find("Color")[0] !== undefined || name.find("Transparency")[0] !== undefined) return;
    if (node.isMirrored) edited.set(node, (edited.get(node) ?? new Set<string>()).add(name));
    touch(node);
  }
});

screenListeners.push(() => {
  for (const root of roots) touch(root);
});

function send(root: Node): void {
  if (!roots.has(root)) {
    if (root.isMirrored) forget(root);
    if (!root.inGame) {
      if (outsider && !outsider.inGame && roots.has(outsider)) forget(outsider);
      outsider = root;
    }
  }
  if (!dropped.isEmpty()) host.call("guiDrop", dropped);
  dropped = [];
  const edits: [number, string, WireValue][] = [];
  for (const [node, names] of edited) {
    for (const name of node.isMirrored ? names : new Set<string>()) {
      const value = name === "Name" ? node.name : store.get(node, name as "Size");
      edits.push([node.id, name, values.pack(value, LINKS)]);
    }
  }
  const tops = roots.has(root) ? [] : [root];
  for (const parent of grownParents) {
    for (let child = parent.isMirrored ? parent.first : undefined; child; child = child.next) {
      if (!child.isMirrored && isPart(child)) tops.push(child);
    }
  }
  const added = rows.gather(tops, (node) => node === root || isPart(node));
  for (const node of added) node.isMirrored = true;
  roots.add(root);
  edited.clear();
  grownParents.clear();
  host.call("guiUpdate", rows.write(added), edits);
}

const LINKS: values.Links = { idOf: (object) => tree.nodeOf(object).id, objectOf: () => undefined };

function settingOf(root: Node): Setting {
  if (root.widgetSize) return { size: [root.widgetSize.X, root.widgetSize.Y] };
  if (!root.class.isA.SurfaceGui && !root.class.isA.BillboardGui) return {};
  const adornee = (store.getNode(root, "Adornee") ?? root.parent)?.object;
  if (root.class.isA.SurfaceGui)
    return adornee?.IsA("BasePart") ? { partSize: [adornee.Size.X, adornee.Size.Y, adornee.Size.Z] } : {};
  const camera = store.get(place.service("Workspace"), "CurrentCamera");
  const point = adornee?.IsA("PVInstance")
    ? adornee.GetPivot().Position
    : adornee?.IsA("Attachment")
      ? adornee.WorldPosition
      : undefined;
  if (!camera || !point) return {};
  const depth = math.max(0.1, -camera.CFrame.PointToObjectSpace(point).Z);
  return { pixelsPerStud: screen().height / (2 * depth * math.tan(math.rad(camera.FieldOfView) / 2)) };
}

export function layOut(root: Node): void {
  const setting = settingOf(root);
  const key = `${setting.pixelsPerStud} ${(setting.partSize ?? setting.size)?.join()}`;
  if (root.laidOutFor === key) return;
  send(root);
  host.call("guiLayOut", root.id, setting);
  root.laidOutFor = key;
}

/** A layout answers for its parent. */
export function readLayout(node: Node, name: GuiReading): number[] {
  const element = node.class.isA.UIBase ? node.parent : node;
  const root = element && rootOf(element);
  if (!element || !root?.class.isA.GuiBase2d) return name === "pages" ? [] : [0, 0];
  layOut(root);
  return host.call("guiRead", root.id, element.id, name);
}
