import CanvasKitInit, { type CanvasKit, type Font } from "canvaskit-wasm";
import wasm from "canvaskit-wasm/bin/canvaskit.wasm" with { type: "file" };
import { FONT_FILES } from "./text/font-files.ts";

/** CanvasKit, with our fonts. */
export interface Kit {
  kit: CanvasKit;
  /** One shared object for each face, so set its size before each use. */
  fontOf(key: string): Font;
}

let loading: Promise<Kit> | undefined;

export function loadKit(): Promise<Kit> {
  loading ??= load();
  return loading;
}

async function load(): Promise<Kit> {
  const kit = await CanvasKitInit({ wasmBinary: await Bun.file(wasm).arrayBuffer() } as never);
  const files = new Map<string, ArrayBuffer>();
  for (const [key, path] of Object.entries(FONT_FILES)) files.set(key, await Bun.file(path).arrayBuffer());
  const fonts = new Map<string, Font>();
  const fontOf = (key: string): Font =>
    fonts.getOrInsertComputed(key, () => {
      const font = new kit.Font(kit.Typeface.MakeTypefaceFromData(files.get(key) as ArrayBuffer));
      font.setHinting(kit.FontHinting.None);
      font.setLinearMetrics(true);
      font.setSubpixel(true);
      return font;
    });
  return { kit, fontOf };
}
