import type { CanvasKit, Paint, Canvas as SkiaCanvas } from "canvaskit-wasm";
import type { Kit } from "../canvas-kit.ts";
import type { Rectangle } from "../gui/box.ts";

/** Rows of premultiplied red, green, blue and alpha bytes. */
export interface Layer {
  width: number;
  height: number;
  data: Uint8Array;
}

/** What painting needs. */
export interface Brush extends Kit {
  canvas: SkiaCanvas;
  /** The one paint, set to fill with this colour or, given a width, to stroke. */
  ink(color: number[], opacity: number, strokeWidth?: number): Paint;
}

function inkOf(kit: CanvasKit, paint: Paint): Brush["ink"] {
  return (color, opacity, strokeWidth) => {
    paint.setShader(null);
    paint.setColorComponents(color[0], color[1], color[2], Math.max(0, Math.min(1, opacity)));
    paint.setStyle(strokeWidth === undefined ? kit.PaintStyle.Fill : kit.PaintStyle.Stroke);
    paint.setStrokeWidth(strokeWidth ?? 0);
    paint.setStrokeJoin(kit.StrokeJoin.Round);
    return paint;
  };
}

/** Paints an area of a GUI onto a clear layer of this size. */
export function paintLayer(
  loaded: Kit,
  area: Rectangle,
  width: number,
  height: number,
  draw: (brush: Brush) => void,
): Layer {
  const { kit } = loaded;
  const surface = kit.MakeSurface(width, height);
  if (!surface) throw new Error(`There is not enough memory for a picture of ${width} by ${height} pixels.`);
  const paint = new kit.Paint();
  try {
    paint.setAntiAlias(true);
    const canvas = surface.getCanvas();
    canvas.clear(kit.TRANSPARENT);
    canvas.scale(width / area.width, height / area.height);
    canvas.translate(-area.x, -area.y);
    draw({ ...loaded, canvas, ink: inkOf(kit, paint) });
    const format = {
      colorType: kit.ColorType.RGBA_8888,
      alphaType: kit.AlphaType.Premul,
      colorSpace: kit.ColorSpace.SRGB,
    };
    return { width, height, data: canvas.readPixels(0, 0, { width, height, ...format }) as Uint8Array };
  } finally {
    paint.delete();
    surface.dispose();
  }
}
