import type { Rotation, Vector } from "../geometry/vectors.ts";
import type { Canvas } from "./canvas.ts";

const ARM_PIXELS = 18;
const LETTER_DISTANCE = 9;

// biome-ignore format: one axis to a line
const AXES: { color: Vector; strokes: number[][] }[] = [
  { color: [200, 40, 40], strokes: [[-3, -4, 3, 4], [3, -4, -3, 4]] },
  { color: [20, 140, 50], strokes: [[-3, -4, 0, 0], [3, -4, 0, 0], [0, 0, 0, 4]] },
  { color: [40, 80, 220], strokes: [[-3, -4, 3, -4], [3, -4, -3, 4], [-3, 4, 3, 4]] },
];

/** Draws the world's axes, lettered, as a camera with these axes sees them. */
export function drawCompass(canvas: Canvas, x: number, y: number, [right, down]: Rotation): void {
  for (const [axis, { color, strokes }] of AXES.entries()) {
    const seen = Math.hypot(right[axis], down[axis]);
    if (seen < 0.1) continue;
    canvas.line(x, y, x + right[axis] * ARM_PIXELS, y + down[axis] * ARM_PIXELS, color);
    const reach = ARM_PIXELS + LETTER_DISTANCE / seen;
    const [atX, atY] = [Math.round(x + right[axis] * reach), Math.round(y + down[axis] * reach)];
    for (const [x1, y1, x2, y2] of strokes) canvas.line(atX + x1, atY + y1, atX + x2, atY + y2, color);
  }
}
