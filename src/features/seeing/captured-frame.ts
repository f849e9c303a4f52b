import type { Image } from "../../contract/operation.ts";
import type { Frame } from "../../contract/seeing.ts";
import { toPng } from "../../render/png.ts";

/** Whether every pixel has one colour, as when some builds of Studio fail to read the screen. */
export function isFlat({ tiles }: typeof Frame.static): boolean {
  let first: number | undefined;
  return tiles.every((tile) => {
    const rgba = Buffer.from(tile.rgba, "base64");
    for (let at = 0; at + 3 < rgba.length; at += 4) {
      first ??= rgba.readUIntLE(at, 3);
      if (rgba.readUIntLE(at, 3) !== first) return false;
    }
    return true;
  });
}

/** Joins a frame's tiles and scales them down, each new pixel being the mean of those it covers. */
export function toPicture(frame: typeof Frame.static, maxSize: number): typeof Image.static {
  const scale = Math.min(1, maxSize / Math.max(frame.width, frame.height));
  const [width, height] = [frame.width, frame.height].map((side) => Math.max(1, Math.round(side * scale)));
  const sums = new Uint32Array(width * height * 4);

  for (const tile of frame.tiles) {
    const rgba = Buffer.from(tile.rgba, "base64");
    for (let pixel = 0; pixel < rgba.length / 4; pixel++) {
      const x = Math.floor(((tile.x + (pixel % tile.width)) * width) / frame.width);
      const y = Math.floor(((tile.y + Math.floor(pixel / tile.width)) * height) / frame.height);
      const at = (y * width + x) * 4;
      for (let channel = 0; channel < 3; channel++) sums[at + channel] += rgba[pixel * 4 + channel];
      sums[at + 3]++;
    }
  }
  const data = Uint8Array.from({ length: width * height * 3 }, (_, index) => {
    const at = Math.floor(index / 3) * 4;
    return Math.round(sums[at + (index % 3)] / sums[at + 3]);
  });
  return { base64: toPng({ width, height, data }).toBase64(), width, height };
}
