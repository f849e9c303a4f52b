import type { Properties } from "../scene/properties.ts";
import { metricsOf } from "../text/metrics.ts";
import { type Block, Paragraph, SLACK } from "../text/paragraph.ts";
import { parseRichText } from "../text/rich-text.ts";
import type { Box, Pair, Rectangle, ShownText } from "./box.ts";

export type TextProperties = Properties<"TextLabel"> & Partial<Properties<"TextBox">>;

const LARGEST_TEXT = 100;

export function textOf({ item }: Box): TextProperties | undefined {
  return "Text" in (item.props as object) ? (item.props as TextProperties) : undefined;
}

const showsPlaceholder = (text: TextProperties): boolean => text.Text === "" && Boolean(text.PlaceholderText);
const baseSize = (text: TextProperties): number => Math.min(LARGEST_TEXT, Math.max(1, text.TextSize));

function paragraphOf(box: Box, text: TextProperties): Paragraph {
  if (box.paragraph) return box.paragraph;
  const source = showsPlaceholder(text) ? (text.PlaceholderText as string) : text.Text;
  const style = { font: text.FontFace, size: baseSize(text) };
  const runs = text.RichText ? parseRichText(source, style) : [{ text: source, style }];
  box.paragraph = new Paragraph(runs, style, text.LineHeight);
  return box.paragraph;
}

const fitsIn = (block: Block, [width, height]: Pair): boolean =>
  block.lines.every((line) => line.width <= width + SLACK) && block.height <= height + SLACK;

function blockIn(box: Box, text: TextProperties, room: Pair): Block {
  const paragraph = paragraphOf(box, text);
  const size = baseSize(text);
  let [low, high] = [box.textLimits?.MinTextSize ?? 1, box.textLimits?.MaxTextSize ?? LARGEST_TEXT];
  if (!text.TextScaled) {
    return paragraph.wrap(text.TextWrapped ? room[0] : Infinity, Math.max(low, Math.min(high, size)) / size);
  }
  const { enlargement } = metricsOf(text.FontFace);
  const at = (height: number): Block => paragraph.wrap(room[0], height / size / enlargement);
  high = Math.min(high, LARGEST_TEXT, Math.floor(room[1] + SLACK));
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    const block = at(middle);
    if (fitsIn(block, room) && !block.breaksWord) low = middle;
    else high = middle - 1;
  }
  return at(low);
}

/** What the text asks of a box that grows to fit it. Scaled text fills the height that it is given. */
export function textExtent(box: Box, size: Pair, reach: Pair): Pair {
  const text = textOf(box);
  if (!text) return [0, 0];
  const { width, height } = blockIn(box, text, [reach[0], size[1] > 0 ? size[1] : baseSize(text)]);
  return [width, height];
}

export function showText(box: Box, area: Rectangle): ShownText | undefined {
  const text = textOf(box);
  if (!text) return undefined;
  const room: Pair = [area.width, area.height];
  const block = blockIn(box, text, room);
  const paragraph = paragraphOf(box, text);
  const fits = paragraph.codePoints.length === 0 || fitsIn(block, room);
  // Wrapped lines that would pass the bottom edge are not drawn at all.
  while ((text.TextWrapped || text.TextScaled) && block.lines.length > 1 && block.height > area.height + SLACK) {
    block.height -= (block.lines.pop()?.height ?? 0) * paragraph.lineHeight;
  }
  const size = baseSize(text) * block.zoom * metricsOf(text.FontFace).enlargement;
  return { paragraph, block, size, fits, area, isPlaceholder: showsPlaceholder(text) };
}
