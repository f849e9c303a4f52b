import { type Metrics, metricsOf } from "./metrics.ts";
import type { Run, Style } from "./rich-text.ts";

/** The characters from `start` up to `end`. */
export interface Line {
  start: number;
  end: number;
  width: number;
  height: number;
}

export interface Block {
  lines: Line[];
  width: number;
  height: number;
  /** What the runs' sizes were multiplied by. */
  zoom: number;
  breaksWord: boolean;
}

export interface Span {
  style: Style;
  metrics: Metrics;
  /** A line's height in this style. */
  height: number;
}

const [SPACE, TAB, NEWLINE] = [32, 9, 10];
const SPACES_PER_TAB = 4;
/** Sums of advances are not exact, and text must fit the width that was measured for it. */
export const SLACK = 0.01;

/** Text whose characters are measured once, to be broken into lines at any width and size. */
export class Paragraph {
  readonly codePoints: number[] = [];
  readonly advances: number[] = [];
  readonly spans: Span[] = [];
  private readonly emptyHeight: number;

  constructor(
    runs: Run[],
    base: Style,
    readonly lineHeight: number = 1,
  ) {
    this.emptyHeight = base.size * metricsOf(base.font).enlargement;
    for (const { text, style } of runs) {
      const metrics = metricsOf(style.font);
      const span = { style, metrics, height: style.size * metrics.enlargement };
      for (const character of text) {
        const codePoint = character.codePointAt(0) as number;
        const advance = codePoint === TAB ? metrics.advanceOf(SPACE) * SPACES_PER_TAB : metrics.advanceOf(codePoint);
        this.codePoints.push(codePoint);
        this.advances.push(advance * span.height);
        this.spans.push(span);
      }
    }
  }

  /** Breaks at spaces where it can, and inside a word that is wider than `room`. */
  wrap(room: number, zoom: number = 1): Block {
    const { codePoints, advances } = this;
    const block: Block = { lines: [], width: 0, height: 0, zoom, breaksWord: false };
    let [start, width, lastSpace, widthAtSpace] = [0, 0, -1, 0];
    const endLine = (end: number, lineWidth: number, next: number): void => {
      let height = end > start ? 0 : this.emptyHeight;
      for (let index = start; index < end; index++) height = Math.max(height, this.spans[index].height);
      height *= zoom;
      block.height += block.lines.length > 0 ? height * this.lineHeight : height;
      block.width = Math.max(block.width, Math.ceil(lineWidth - SLACK));
      block.lines.push({ start, end, width: lineWidth, height });
      [start, width, lastSpace] = [next, 0, -1];
    };
    for (let index = 0; index < codePoints.length; index++) {
      const advance = advances[index] * zoom;
      if (codePoints[index] === NEWLINE) endLine(index, width, index + 1);
      else if (codePoints[index] === SPACE) {
        [lastSpace, widthAtSpace] = [index, width];
        if (width + advance > room + SLACK && index + 1 < codePoints.length) endLine(index, width, index + 1);
        else width += advance;
      } else if (width + advance > room + SLACK && index > start) {
        block.breaksWord ||= lastSpace < 0;
        if (lastSpace < 0) endLine(index, width, index);
        else endLine(lastSpace, widthAtSpace, lastSpace + 1);
        index = start - 1;
      } else width += advance;
    }
    endLine(codePoints.length, width, codePoints.length);
    return block;
  }
}
