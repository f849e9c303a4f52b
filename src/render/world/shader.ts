import type { Canvas } from "../canvas.ts";
import type { Finish } from "./figures.ts";
import { type Lens, pointAt } from "./lens.ts";
import type { Shadows } from "./shadows.ts";
import type { Sky } from "./sky.ts";

/** The distance at which the air has taken half of a colour. */
const HAZE_STUDS = 5000;
const SUN_COSINE = 0.9992;
const HATCHES_PER_PICTURE = 96;

/** Colours pixels. Point it at a face, then ask for that face's pixels. */
export class Shader {
  private readonly point = new Float64Array(3);
  private readonly normal = new Float64Array(3);
  private readonly hatchStep: number;
  private finish!: Finish;

  constructor(
    private readonly lens: Lens,
    private readonly sky: Sky,
    private readonly shadows: Shadows,
    private readonly canvas: Canvas,
  ) {
    this.hatchStep = Math.max(6, Math.round(Math.max(lens.width, lens.height) / HATCHES_PER_PICTURE));
  }

  aimAt(finish: Finish, x: number, y: number, z: number): void {
    this.finish = finish;
    const size = Math.sqrt(x * x + y * y + z * z);
    this.normal[0] = x / size;
    this.normal[1] = y / size;
    this.normal[2] = z / size;
  }

  shade(x: number, y: number, nearness: number): void {
    const { point, normal, sky, finish } = this;
    const depth = 1 / nearness;
    pointAt(this.lens, x, y, depth, point);
    if (finish.solid?.shape === "Ball") this.faceOutward();
    const facing = normal[0] * sky.towardsLight[0] + normal[1] * sky.towardsLight[1] + normal[2] * sky.towardsLight[2];
    const direct = facing > 0 ? facing * this.shadows.lightAt(point, normal) : 0;
    // The sky lights what faces up the most, and the last two terms tell the other faces apart.
    const ambient = 0.87 + 0.13 * normal[1] + 0.07 * normal[0] + 0.02 * normal[2];
    let tint = finish.grain > 0 ? 1 + finish.grain * this.grainAt(depth) : 1;
    let lift = 0;
    if (finish.isPlaceholder && (x + y) % this.hatchStep < this.hatchStep / 6) {
      tint *= 0.8;
      lift = 0.05;
    }
    const haze = depth / (depth + HAZE_STUDS);
    const fog =
      depth <= sky.fog.start ? 0 : Math.min(0.85, (depth - sky.fog.start) / Math.max(1, sky.fog.end - sky.fog.start));
    const { data } = this.canvas;
    for (let channel = 0, at = (y * this.lens.width + x) * 3; channel < 3; channel++, at++) {
      const light = finish.glows ? 1.2 : sky.ambient[channel] * ambient + sky.direct[channel] * direct;
      let color = finish.color[channel] * light * tint + lift;
      color += (sky.horizon[channel] - color) * haze;
      color += (sky.fog.color[channel] - color) * fog;
      data[at] += (color * 255 - data[at]) * finish.opacity;
    }
  }

  shadeSky(x: number, y: number): void {
    const { point, sky, lens } = this;
    pointAt(lens, x, y, 1, point);
    const dx = point[0] - lens.eye[0];
    const dy = point[1] - lens.eye[1];
    const dz = point[2] - lens.eye[2];
    const shrink = 1 / Math.sqrt(dx * dx + dy * dy + dz * dz);
    const height = Math.min(1, Math.abs(dy) * shrink * (dy > 0 ? 1.8 : 0.6));
    const cosine = (dx * sky.towardsLight[0] + dy * sky.towardsLight[1] + dz * sky.towardsLight[2]) * shrink;
    const glare = cosine > SUN_COSINE ? 1 : cosine > 0.97 ? ((cosine - 0.97) / 0.03) ** 3 * 0.25 : 0;
    for (let channel = 0, at = (y * lens.width + x) * 3; channel < 3; channel++, at++) {
      this.canvas.data[at] =
        (sky.horizon[channel] + (sky.zenith[channel] - sky.horizon[channel]) * height + glare) * 255;
    }
  }

  /** From -1 to 1, the same within each cell of half a stud. It fades where cells are smaller than pixels. */
  private grainAt(depth: number): number {
    const { point } = this;
    const strength = Math.min(1, this.lens.focal / depth / 12);
    // The odd shifts keep a face that lies on a cell's edge from flickering between two.
    const cell =
      Math.imul(Math.floor(point[0] * 2 + 0.317), 73856093) ^
      Math.imul(Math.floor(point[1] * 2 + 0.317), 19349663) ^
      Math.imul(Math.floor(point[2] * 2 + 0.317), 83492791);
    return (Math.imul(cell ^ (cell >>> 13), 0x5bd1e995) / 2 ** 31) * strength;
  }

  private faceOutward(): void {
    const { point, finish } = this;
    const { centre, rotation, half } = finish.solid as NonNullable<Finish["solid"]>;
    let [x, y, z] = [0, 0, 0];
    for (let axis = 0; axis < 3; axis++) {
      let along = 0;
      for (let row = 0; row < 3; row++) along += (point[row] - centre[row]) * rotation[row][axis];
      along /= half[axis] * half[axis];
      x += along * rotation[0][axis];
      y += along * rotation[1][axis];
      z += along * rotation[2][axis];
    }
    this.aimAt(finish, x, y, z);
  }
}
