import type { Screen } from "../../contract/devices.ts";
import { groupOpacity, imageOpacity, placedLines } from "../gui/appearance.ts";
import { type Box, overlapOf, type Rectangle } from "../gui/box.ts";
import { clipsChildren, layOut } from "../gui/layout.ts";
import { isOver, screenOrder } from "../gui/order.ts";
import { textOf } from "../gui/text.ts";
import type { Item } from "../scene/item.ts";

const CELL_PIXELS = 32;

export const hasArea = ({ width, height }: Rectangle, least = 0): boolean => width > least && height > least;

export function isUnder(box: Box | undefined, ancestor: Box): boolean {
  return box !== undefined && (box.parent === ancestor || isUnder(box.parent, ancestor));
}

export function isButton({ item, props }: Box): boolean {
  return Boolean((item.kind.isA.GuiButton || item.kind.isA.TextBox) && props?.Interactable);
}

export function showsText(box: Box): boolean {
  const hasLetters = box.text?.paragraph.codePoints.some((codePoint) => codePoint > 32);
  return Boolean(hasLetters) && (textOf(box)?.TextTransparency ?? 1) < 1;
}

export function backgroundOpacity(box: Box): number {
  return Math.max(1 - (box.props?.BackgroundTransparency ?? 1), imageOpacity(box)) * groupOpacity(box);
}

/** The rectangle that the letters fill. */
export function inkOf(box: Box): Rectangle {
  const [text, props] = [box.text, textOf(box)];
  if (!text || !props) return box;
  const lines = placedLines(text, props);
  const left = lines.reduce((least, { x }) => Math.min(least, x), Infinity);
  const width = lines.reduce((most, line) => Math.max(most, line.width), 0);
  const { scale } = box;
  return {
    x: box.x + left * scale,
    y: box.y + lines[0].y * scale,
    width: width * scale,
    height: text.block.height * scale,
  };
}

/** What the elements around a box leave of a rectangle. The edge of the screen is not counted. */
export function unclipped(box: Box, rectangle: Rectangle = box): Rectangle {
  const { parent } = box;
  return parent ? unclipped(parent, clipsChildren(parent) ? overlapOf(rectangle, parent) : rectangle) : rectangle;
}

/** The elements that show on one screen, with a grid for finding those near a point. */
export class Screenful {
  /** In the order in which they are painted. */
  readonly boxes: Box[];
  readonly ranks: Map<Box, number>;
  private readonly cells = new Map<number, Box[]>();

  constructor(
    guis: Item[],
    readonly screen: Screen,
  ) {
    const finite = (box: Box): boolean => Number.isFinite(box.x + box.y + box.width + box.height);
    this.boxes = screenOrder(guis.map((gui) => layOut(gui, { screen }))).filter(
      (box) => finite(box) && groupOpacity(box) > 0 && box.scale > 0,
    );
    this.ranks = new Map(this.boxes.map((box, rank) => [box, rank]));
    for (const box of this.boxes) {
      for (const cell of this.cellsOf(box)) this.cells.getOrInsertComputed(cell, () => []).push(box);
    }
  }

  private *cellsOf(box: Box): Generator<number> {
    const shown = overlapOf(box, box.clip);
    if (!hasArea(shown)) return;
    for (let row = Math.floor(shown.y / CELL_PIXELS); row * CELL_PIXELS <= shown.y + shown.height; row++) {
      for (let column = Math.floor(shown.x / CELL_PIXELS); column * CELL_PIXELS <= shown.x + shown.width; column++)
        yield row * 1024 + column;
    }
  }

  /** An element may come more than once. */
  near(box: Box): IteratorObject<Box> {
    return this.cellsOf(box).flatMap((cell) => this.cells.get(cell) ?? []);
  }

  /** The elements at the middle of a rectangle, topmost first. */
  stackAt({ x, y, width, height }: Rectangle): Box[] {
    const [atX, atY] = [x + width / 2, y + height / 2];
    const cell = Math.floor(atY / CELL_PIXELS) * 1024 + Math.floor(atX / CELL_PIXELS);
    return (this.cells.get(cell) ?? []).filter((box) => isOver(box, atX, atY)).reverse();
  }

  isAbove(box: Box, other: Box): boolean {
    return (this.ranks.get(box) as number) > (this.ranks.get(other) as number);
  }
}
