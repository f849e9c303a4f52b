import { loadKit } from "../../src/render/canvas-kit.ts";
import { FONT_FILES } from "../../src/render/text/font-files.ts";

const range = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const CHARACTERS = `${String.fromCodePoint(...range(0x20, 0x7e), ...range(0xa0, 0xff))}Œœ–—‘’“”•…€™`;

/** The fonts' measures in thousandths of an em, so that layout needs neither the fonts nor CanvasKit. */
export async function generate(): Promise<Record<string, string>> {
  const { fontOf } = await loadKit();
  const faces = Object.keys(FONT_FILES).map((key) => {
    const font = fontOf(key);
    font.setSize(1000);
    const { ascent, descent } = font.getMetrics();
    const glyphs = font.getGlyphIDs(CHARACTERS);
    const advances = [...font.getGlyphWidths(glyphs)].map((width, index) => (glyphs[index] ? Math.round(width) : 0));
    const face = { ascent: Math.round(-ascent), descent: Math.round(descent), advances: advances.join(" ") };
    return `"${key}":${JSON.stringify(face)}`;
  });
  const text = `{"characters":${JSON.stringify(CHARACTERS)},"faces":{\n${faces.join(",\n")}\n}}\n`;
  return { "src/render/text/metrics.generated.json": text };
}
