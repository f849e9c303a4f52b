import type { Vector } from "../geometry/vectors.ts";

/** Rows of red, green and blue bytes. */
export class Canvas {
  readonly data: Uint8ClampedArray;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.data = new Uint8ClampedArray(width * height * 3);
  }

  set(pixel: number, color: Vector, brightness: number): void {
    this.data[pixel * 3] = color[0] * brightness;
    this.data[pixel * 3 + 1] = color[1] * brightness;
    this.data[pixel * 3 + 2] = color[2] * brightness;
  }

  blend(pixel: number, color: Vector, brightness: number, opacity: number): void {
    for (let channel = 0, at = pixel * 3; channel < 3; channel++, at++) {
      this.data[at] += (color[channel] * brightness - this.data[at]) * opacity;
    }
  }

  /** Lays one pixel of premultiplied red, green, blue and alpha over one of ours. */
  cover(pixel: number, source: Uint8Array, from: number): void {
    const left = 1 - source[from * 4 + 3] / 255;
    if (left === 1) return;
    for (let channel = 0, at = pixel * 3; channel < 3; channel++, at++) {
      this.data[at] = source[from * 4 + channel] + this.data[at] * left;
    }
  }

  /** Copies `source` into a rectangle. It is at most twice as large, so four samples of each pixel cover it. */
  paste(source: Canvas, left: number, top: number, width: number, height: number): void {
    const ratio = source.width / width;
    const from = source.data;
    for (let y = 0; y < height; y++) {
      const upper = (((y + 0.25) * ratio) | 0) * source.width * 3;
      const lower = (((y + 0.75) * ratio) | 0) * source.width * 3;
      for (let x = 0, at = ((top + y) * this.width + left) * 3; x < width; x++) {
        const near = (((x + 0.25) * ratio) | 0) * 3;
        const far = (((x + 0.75) * ratio) | 0) * 3;
        for (let channel = 0; channel < 3; channel++) {
          const sum =
            from[upper + near + channel] +
            from[upper + far + channel] +
            from[lower + near + channel] +
            from[lower + far + channel];
          this.data[at++] = (sum + 2) >> 2;
        }
      }
    }
  }

  /** A smooth line about a pixel and a half wide. */
  line(x1: number, y1: number, x2: number, y2: number, color: Vector): void {
    const [dx, dy] = [x2 - x1, y2 - y1];
    const lastRow = Math.min(this.height - 1, Math.max(y1, y2) + 2);
    const lastColumn = Math.min(this.width - 1, Math.max(x1, x2) + 2);
    for (let y = Math.max(0, Math.floor(Math.min(y1, y2)) - 1); y <= lastRow; y++) {
      for (let x = Math.max(0, Math.floor(Math.min(x1, x2)) - 1); x <= lastColumn; x++) {
        const along = Math.min(1, Math.max(0, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy)));
        const cover = 1.3 - Math.hypot(x - x1 - along * dx, y - y1 - along * dy);
        if (cover > 0) this.blend(y * this.width + x, color, 1, Math.min(1, cover));
      }
    }
  }
}
