import type { Paint } from "canvaskit-wasm";
import { placedLines, strokesOf } from "../gui/appearance.ts";
import type { Box, ShownText } from "../gui/box.ts";
import type { TextProperties } from "../gui/text.ts";
import { SLACK, type Span } from "../text/paragraph.ts";
import type { Brush } from "./layer.ts";

/** Characters of one style on one line. */
interface Piece {
  span: Span;
  text: string;
  /** The x and y of each character on the baseline. */
  positions: number[];
  end: number;
}

const ITALIC_SLANT = -0.2;
const FULL_STOP = 46;

function piecesOf(shown: ShownText, props: TextProperties): Piece[] {
  const { paragraph, block, area } = shown;
  const visible = props.MaxVisibleGraphemes < 0 ? Infinity : props.MaxVisibleGraphemes;
  const pieces: Piece[] = [];
  for (const [number, line] of placedLines(shown, props).entries()) {
    if (line.end === line.start) continue;
    const first = paragraph.spans[line.start];
    const baseline = line.y + line.height * first.metrics.ascent;
    let [x, piece]: [number, Piece?] = [line.x];
    const add = (span: Span, codePoint: number, advance: number): void => {
      if (piece?.span !== span) {
        piece = { span, text: "", positions: [], end: x };
        pieces.push(piece);
      }
      if (codePoint > 32 && advance > 0) {
        piece.text += String.fromCodePoint(codePoint);
        piece.positions.push(x, baseline);
      }
      x += advance;
      piece.end = x;
    };
    const hasMore = number === block.lines.length - 1 && line.end < paragraph.codePoints.length;
    const isCut = props.TextTruncate !== "None" && (hasMore || block.lines[number].width > area.width + SLACK);
    const dot = first.metrics.advanceOf(FULL_STOP) * first.height * block.zoom;
    for (let index = line.start; index < Math.min(line.end, visible); index++) {
      const advance = paragraph.advances[index] * block.zoom;
      if (isCut && x + advance + 3 * dot > area.x + area.width) break;
      add(paragraph.spans[index], paragraph.codePoints[index], advance);
    }
    for (let count = 0; isCut && count < 3; count++) add(first, FULL_STOP, dot);
  }
  return pieces.filter(({ text }) => text !== "");
}

/** `fill` gives the paint for a colour, which a UIGradient may vary. */
export function paintText(
  { canvas, kit, fontOf, ink }: Brush,
  box: Box,
  opacity: number,
  fill: (color: number[], opacity: number) => Paint,
): void {
  const shown = box.text as ShownText;
  const props = box.item.props as TextProperties;
  const pieces = piecesOf(shown, props);
  const draw = ({ span, text, positions }: Piece, paint: Paint): void => {
    const font = fontOf(span.metrics.key);
    font.setSize(span.height * shown.block.zoom * span.metrics.em);
    font.setSkewX(span.style.font.isItalic ? ITALIC_SLANT : 0);
    canvas.drawGlyphs(font.getGlyphIDs(text), positions, 0, 0, font, paint);
  };
  const outlines = strokesOf(box, "text").map(({ Color, Transparency, Thickness, StrokeSizingMode }) => ({
    color: Color,
    alpha: 1 - Transparency,
    thickness: StrokeSizingMode === "ScaledSize" ? Thickness * shown.size : Thickness,
  }));
  if (outlines.length === 0 && props.TextTransparency < 1)
    outlines.push({ color: props.TextStrokeColor3, alpha: 1 - props.TextStrokeTransparency, thickness: 1 });
  for (const piece of pieces) {
    const { stroke } = piece.span.style;
    for (const { color, alpha, thickness } of stroke ? [{ ...stroke, alpha: 1 }] : outlines) {
      if (alpha > 0 && thickness > 0) draw(piece, ink(color, alpha * opacity, thickness * 2));
    }
  }
  for (const piece of pieces) {
    const { style, height } = piece.span;
    const color = style.color ?? (shown.isPlaceholder ? (props.PlaceholderColor3 as number[]) : props.TextColor3);
    const paint = fill(color, (1 - (style.transparency ?? props.TextTransparency)) * opacity);
    draw(piece, paint);
    const [[x, baseline], size] = [piece.positions, height * shown.block.zoom];
    for (const drop of [style.isUnderlined && 0.08, style.isStruck && -0.22]) {
      if (drop) canvas.drawRect(kit.XYWHRect(x, baseline + size * drop, piece.end - x, size / 16), paint);
    }
  }
}
