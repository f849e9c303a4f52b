import { type Item, isA } from "../scene/item.ts";
import type { Properties, SceneClass } from "../scene/properties.ts";
import type { Block, Paragraph } from "../text/paragraph.ts";

/** Along X, then along Y. */
export type Pair = [number, number];
export type Axis = 0 | 1;
export const AXES: Axis[] = [0, 1];

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Scrolling {
  /** What shows between the bars, and all that can be scrolled to. */
  window: Pair;
  canvas: Pair;
  position: Pair;
  /** Whether it scrolls along each axis. */
  hasBar: [boolean, boolean];
}

export interface ShownText {
  paragraph: Paragraph;
  block: Block;
  /** The TextSize in effect. */
  size: number;
  fits: boolean;
  /** The box's inside, from its corner and in its own units. */
  area: Rectangle;
  isPlaceholder: boolean;
}

const MODIFIERS = {
  UIPadding: "padding",
  UIScale: "uiScale",
  UISizeConstraint: "limits",
  UIAspectRatioConstraint: "aspect",
  UITextSizeConstraint: "textLimits",
  UIFlexItem: "flex",
} as const;

/** Deeper trees are cut here, well before the stack ends. */
const MOST_DEPTH = 400;

/** An element as layout sees it. Its rectangle is on the screen, before it is turned about its centre. */
export class Box implements Rectangle {
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  /** In degrees, with those of its ancestors. */
  rotation = 0;
  /** Screen pixels to each of its own units: every UIScale from here up. */
  scale = 1;
  isShown = true;
  clip?: Rectangle;
  text?: ShownText;
  scrolling?: Scrolling;
  /** In its own units, as its layout found them. */
  contentSize: Pair = [0, 0];
  cells?: { count: Pair; size: Pair };

  /** Where its parent put it, in the parent's units, and its size in its own. */
  offset: Pair = [0, 0];
  size: Pair = [0, 0];
  /** A table places the children of its rows. */
  isTableRow = false;
  paragraph?: Paragraph;
  measured?: Map<string, Pair>;

  readonly children: Box[] = [];
  /** Absent for the container itself, and for a folder. */
  readonly props?: Properties<"GuiObject">;
  layout?: Item<Properties<"UIGridStyleLayout">>;
  padding?: Properties<"UIPadding">;
  uiScale?: Properties<"UIScale">;
  limits?: Properties<"UISizeConstraint">;
  aspect?: Properties<"UIAspectRatioConstraint">;
  textLimits?: Properties<"UITextSizeConstraint">;
  flex?: Properties<"UIFlexItem">;

  constructor(
    readonly item: Item,
    readonly parent?: Box,
    depth: number = 0,
  ) {
    this.props = this.as("GuiObject");
    for (const child of depth < MOST_DEPTH ? item.children : []) {
      const { isA: classes, className } = child.kind;
      if (classes.GuiObject || classes.Folder) this.children.push(new Box(child, this, depth + 1));
      else if (Object.hasOwn(MODIFIERS, className)) this[MODIFIERS[className as "UIScale"]] ??= child.props as never;
      else if (isA(child, "UIGridStyleLayout")) this.layout ??= child;
    }
  }

  /** Its own UIScale. */
  get zoom(): number {
    return Math.max(0, this.uiScale?.Scale ?? 1);
  }

  as<Name extends SceneClass>(className: Name): Properties<Name> | undefined {
    return isA(this.item, className) ? this.item.props : undefined;
  }
}

/** Gives the size of a box, in its own units, inside a parent. An axis that is `forced` is set by a layout. */
export type Measure = (box: Box, space: Space, forced?: (number | undefined)[]) => Pair;

/** The inside of a parent. */
export interface Space {
  size: Pair;
  /** How far content may reach before it wraps, which is beyond `size` where the parent grows to fit. */
  reach: Pair;
}

/** A UDim, or one axis of a UDim2, in pixels. */
export function pixels(udim: number[], whole: number, axis: Axis = 0): number {
  return udim[axis * 2] * whole + udim[axis * 2 + 1];
}

export function overlapOf(a: Rectangle, b: Rectangle | undefined): Rectangle {
  if (!b) return a;
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  return { x, y, width, height: Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y) };
}

export function boxesUnder(root: Box, found: Box[] = []): Box[] {
  found.push(root);
  for (const child of root.children) boxesUnder(child, found);
  return found;
}
