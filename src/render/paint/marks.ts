import type { Screen } from "../../contract/devices.ts";
import type { Brush } from "./layer.ts";

const [BLACK, WHITE, YELLOW] = [
  [0, 0, 0],
  [1, 1, 1],
  [1, 0.86, 0.1],
];
const BUTTON = 44;

/** Stands for what Roblox and the device put over every game: the top bar's buttons, and a notch. */
export function paintFurniture({ canvas, kit, ink }: Brush, screen: Screen): void {
  const pill = (x: number, y: number, width: number, height: number, color: number[], opacity: number): void => {
    const radius = Math.min(width, height) / 2;
    canvas.drawRRect(kit.RRectXY(kit.XYWHRect(x, y, width, height), radius, radius), ink(color, opacity));
  };
  pill(screen.left + 16, 12, BUTTON, BUTTON, BLACK, 0.6);
  pill(screen.left + 68, 12, BUTTON * 2 + 8, BUTTON, BLACK, 0.6);
  for (const y of [27, 33, 39]) pill(screen.left + 82, y, 18, 2, WHITE, 0.9);
  if (screen.left > 0) pill(-screen.left, screen.height * 0.28, screen.left * 1.7, screen.height * 0.44, BLACK, 1);
}

/** Numbers the spots from 1. `size` is a badge's radius. */
export function paintNumbers({ canvas, fontOf, ink }: Brush, spots: { x: number; y: number }[], size: number): void {
  const font = fontOf("roboto-700");
  font.setSize(size * 1.3);
  font.setSkewX(0);
  for (const [index, { x, y }] of spots.entries()) {
    const text = String(index + 1);
    const width = font.getGlyphWidths(font.getGlyphIDs(text)).reduce((sum, each) => sum + each, 0);
    canvas.drawCircle(x, y, size, ink(YELLOW, 1));
    canvas.drawCircle(x, y, size, ink(BLACK, 1, size / 8));
    canvas.drawText(text, x - width / 2, y + size * 0.46, ink(BLACK, 1), font);
  }
}
