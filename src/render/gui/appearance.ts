import { type Item, isA } from "../scene/item.ts";
import type { Properties } from "../scene/properties.ts";
import type { Line } from "../text/paragraph.ts";
import type { Box, ShownText } from "./box.ts";
import type { TextProperties } from "./text.ts";

const SHARES: Record<string, number> = { Left: 0, Top: 0, Center: 0.5, Right: 1, Bottom: 1 };

function enabled<Name extends "UIStroke" | "UIGradient">(item: Item, className: Name): Properties<Name>[] {
  const all = item.children.filter((child) => isA(child, className));
  return all.map(({ props }) => props).filter((props) => (props as Properties<"UIStroke">).Enabled);
}

export const gradientOf = ({ item }: Box): Properties<"UIGradient"> | undefined => enabled(item, "UIGradient")[0];

/** The UIStrokes around an element's text, or those around its border. */
export function strokesOf({ item, text }: Box, around: "text" | "border"): Properties<"UIStroke">[] {
  const isOnText = ({ ApplyStrokeMode }: Properties<"UIStroke">): boolean =>
    Boolean(text) && ApplyStrokeMode !== "Border";
  return enabled(item, "UIStroke").filter((stroke) => isOnText(stroke) === (around === "text"));
}

/** What the CanvasGroups around an element leave of it. */
export function groupOpacity(box: Box | undefined): number {
  return box ? (1 - (box.as("CanvasGroup")?.GroupTransparency ?? 0)) * groupOpacity(box.parent) : 1;
}

/** The opacity of a picture that we cannot draw: an image, a video or a viewport. */
export function imageOpacity(box: Box): number {
  const image = box.as("ImageLabel") ?? box.as("ImageButton");
  if (image) return image.Image ? 1 - image.ImageTransparency : 0;
  return box.item.kind.isA.ViewportFrame || box.item.kind.isA.VideoFrame ? 1 : 0;
}

/** Each line with its top left, from the box's corner and in its own units. */
export function placedLines(
  { block, area, paragraph }: ShownText,
  props: TextProperties,
): (Line & { x: number; y: number })[] {
  let y = area.y + (area.height - block.height) * SHARES[props.TextYAlignment];
  return block.lines.map((line, index) => {
    y += index === 0 ? 0 : block.lines[index - 1].height + line.height * (paragraph.lineHeight - 1);
    const width = props.TextTruncate === "None" ? line.width : Math.min(line.width, area.width);
    return { ...line, width, x: area.x + (area.width - width) * SHARES[props.TextXAlignment], y };
  });
}
