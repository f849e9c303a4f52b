import type { Shader } from "canvaskit-wasm";
import { DEGREE } from "../../geometry/vectors.ts";
import { gradientOf, groupOpacity, imageOpacity, strokesOf } from "../gui/appearance.ts";
import { AXES, type Box, type Pair, pixels } from "../gui/box.ts";
import { childOfClass } from "../scene/item.ts";
import type { Properties } from "../scene/properties.ts";
import type { Brush } from "./layer.ts";
import { paintText } from "./text.ts";

const GRADIENT_STOPS = 16;
const PLACEHOLDER_LINE = [0.5, 0.5, 0.5];
/** A larger image is likely a see-through overlay, so only its outline and cross are drawn. */
const LARGEST_FILLED_IMAGE = 250_000;

/** The value at `time` of a sequence whose keypoints are `size` numbers each, the time first. */
function sample(sequence: number[], size: number, time: number, channel: number): number {
  let at = 0;
  while (at + 2 * size < sequence.length && sequence[at + size] < time) at += size;
  const share = (time - sequence[at]) / (sequence[at + size] - sequence[at] || 1);
  return sequence[at + 1 + channel] + (sequence[at + size + 1 + channel] - sequence[at + 1 + channel]) * share;
}

function gradientShader({ kit }: Brush, gradient: Properties<"UIGradient">, size: Pair, color: number[]): Shader {
  const direction = [Math.cos(gradient.Rotation * DEGREE), Math.sin(gradient.Rotation * DEGREE)];
  const reach = (Math.abs(direction[0] * size[0]) + Math.abs(direction[1] * size[1])) / 2;
  const end = (side: number): number[] =>
    AXES.map((axis) => size[axis] * (0.5 + gradient.Offset[axis]) + side * reach * direction[axis]);
  const colors = Array.from({ length: GRADIENT_STOPS + 1 }, (_, stop) => {
    const time = stop / GRADIENT_STOPS;
    const tinted = color.map((part, channel) => part * sample(gradient.Color, 4, time, channel));
    return Float32Array.of(...tinted, 1 - sample(gradient.Transparency, 3, time, 0));
  });
  return kit.Shader.MakeLinearGradient(end(-1), end(1), colors, null, kit.TileMode.Clamp);
}

/** The element's outline with its corners, `outset` beyond its edge. */
function outlineOf({ item, size: [width, height] }: Box, outset = 0): number[] {
  const corner = childOfClass(item, "UICorner")?.props;
  const shorter = Math.min(Math.abs(width), Math.abs(height));
  const radii = [corner?.TopLeftRadius, corner?.TopRightRadius, corner?.BottomRightRadius, corner?.BottomLeftRadius]
    .map((radius) => (radius ? Math.max(0, Math.min(shorter / 2, pixels(radius, shorter))) : 0))
    .flatMap((radius) => Array(2).fill(radius && radius + outset));
  const [left, top] = [Math.min(0, width), Math.min(0, height)];
  return [left - outset, top - outset, left + Math.abs(width) + outset, top + Math.abs(height) + outset, ...radii];
}

function paintPlaceholder({ canvas, kit, ink }: Brush, box: Box, opacity: number): void {
  const [[width, height], outline] = [box.size, outlineOf(box)];
  const color = (box.as("ImageLabel") ?? box.as("ImageButton"))?.ImageColor3 ?? [1, 1, 1];
  if (box.width * box.height < LARGEST_FILLED_IMAGE) canvas.drawRRect(outline, ink(color, 0.35 * opacity));
  canvas.save();
  canvas.clipRRect(outline, kit.ClipOp.Intersect, true);
  const line = ink(PLACEHOLDER_LINE, 0.7 * opacity, 1 / box.scale);
  canvas.drawLine(0, 0, width, height, line);
  canvas.drawLine(width, 0, 0, height, line);
  canvas.restore();
  canvas.drawRRect(outline, line);
}

function paintScrollBars({ canvas, kit, ink }: Brush, box: Box, frame: Properties<"ScrollingFrame">): void {
  const { scrolling, size } = box;
  const thickness = frame.ScrollingEnabled ? frame.ScrollBarThickness : 0;
  for (const axis of AXES) {
    if (!scrolling?.hasBar[axis]) continue;
    const share = scrolling.window[axis] / scrolling.canvas[axis];
    const [from, length] = [scrolling.position[axis] * share, scrolling.window[axis] * share];
    const side = axis === 1 && frame.VerticalScrollBarPosition === "Left" ? 0 : size[1 - axis] - thickness;
    const bar = axis === 0 ? kit.XYWHRect(from, side, length, thickness) : kit.XYWHRect(side, from, thickness, length);
    const opacity = (1 - frame.ScrollBarImageTransparency) * groupOpacity(box);
    canvas.drawRRect(kit.RRectXY(bar, thickness / 2, thickness / 2), ink(frame.ScrollBarImageColor3, opacity));
  }
}

function paintElement(brush: Brush, box: Box): void {
  const { canvas, ink } = brush;
  const props = box.props as Properties<"GuiObject">;
  const opacity = groupOpacity(box);
  const gradient = gradientOf(box);
  const fill = (color: number[], alpha: number) => {
    const paint = ink(color, alpha);
    const shader = gradient && gradientShader(brush, gradient, box.size, color);
    if (shader) paint.setShader(shader);
    shader?.delete();
    return paint;
  };
  const background = (1 - props.BackgroundTransparency) * opacity;
  const strokes = strokesOf(box, "border");
  if (background > 0) canvas.drawRRect(outlineOf(box), fill(props.BackgroundColor3, background));
  if (background > 0 && props.BorderSizePixel > 0 && strokes.length === 0 && !childOfClass(box.item, "UICorner")) {
    const outset = props.BorderMode === "Middle" ? 0 : props.BorderMode === "Inset" ? -0.5 : 0.5;
    const border = ink(props.BorderColor3, background, props.BorderSizePixel);
    canvas.drawRRect(outlineOf(box, props.BorderSizePixel * outset), border);
  }
  if (imageOpacity(box) > 0) paintPlaceholder(brush, box, imageOpacity(box) * opacity);
  for (const { Color, Transparency, Thickness, StrokeSizingMode } of strokes) {
    const width = StrokeSizingMode === "ScaledSize" ? Thickness * Math.min(...box.size) : Thickness;
    if (width > 0) canvas.drawRRect(outlineOf(box, width / 2), ink(Color, (1 - Transparency) * opacity, width));
  }
  if (box.text) paintText(brush, box, opacity, fill);
}

/** Runs `paint` in the element's own units, turned and clipped as it is. */
function within({ canvas, kit }: Brush, box: Box, paint: () => void): void {
  const { clip } = box;
  if (!(box.scale > 0) || !Number.isFinite(box.x + box.y + box.width + box.height)) return;
  canvas.save();
  if (clip) canvas.clipRect(kit.XYWHRect(clip.x, clip.y, clip.width, clip.height), kit.ClipOp.Intersect, true);
  canvas.rotate(box.rotation, box.x + box.width / 2, box.y + box.height / 2);
  canvas.translate(box.x, box.y);
  canvas.scale(box.scale, box.scale);
  paint();
  canvas.restore();
}

function isInside(box: Box | undefined, ancestor: Box): boolean {
  return box !== undefined && (box === ancestor || isInside(box.parent, ancestor));
}

/** Paints elements in the order given. A scroll bar goes over its frame's content. */
export function paintElements(brush: Brush, boxes: Box[]): void {
  const frames: Box[] = [];
  for (const [index, box] of boxes.entries()) {
    const { clip } = box;
    const isClippedAway = clip && box.rotation === 0 && (box.y > clip.y + clip.height || box.x > clip.x + clip.width);
    if (!isClippedAway || box.width < 0 || box.height < 0) within(brush, box, () => paintElement(brush, box));
    if (box.scrolling) frames.push(box);
    while (frames.length > 0 && !isInside(boxes[index + 1], frames[frames.length - 1])) {
      const frame = frames.pop() as Box;
      within(brush, frame, () =>
        paintScrollBars(brush, frame, frame.as("ScrollingFrame") as Properties<"ScrollingFrame">),
      );
    }
  }
}
