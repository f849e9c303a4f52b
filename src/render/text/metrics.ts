import type { FontFace } from "../scene/properties.ts";
import { faceOf } from "./faces.ts";
import generated from "./metrics.generated.json";

/** A face's measures as shares of a line's height, which is what Roblox's TextSize sets. */
export interface Metrics {
  key: string;
  enlargement: number;
  em: number;
  ascent: number;
  advanceOf(codePoint: number): number;
}

const table: Record<string, { ascent: number; descent: number; advances: string }> = generated.faces;
const FIRST_WIDE_CHARACTER = 0x2190;
const WIDTHLESS = /[\p{Mark}\p{Cc}\p{Cf}]/u;
const known = new Map<string, Metrics>();

/** In ems, for a character that the fonts lack. */
function guessedAdvance(codePoint: number): number {
  if (WIDTHLESS.test(String.fromCodePoint(codePoint))) return 0;
  return codePoint >= FIRST_WIDE_CHARACTER ? 1 : 0.56;
}

export function metricsOf(font: FontFace): Metrics {
  return known.getOrInsertComputed(`${font.family} ${font.weight}`, () => {
    const face = faceOf(font);
    const { ascent, descent, advances } = table[face.key];
    const height = ascent + descent;
    const byCodePoint = new Map(
      advances.split(" ").map((advance, index) => [generated.characters.charCodeAt(index), Number(advance) / height]),
    );
    const em = 1000 / height;
    const advanceOf = (codePoint: number): number => byCodePoint.get(codePoint) || guessedAdvance(codePoint) * em;
    return { ...face, em, ascent: ascent / height, advanceOf };
  });
}
