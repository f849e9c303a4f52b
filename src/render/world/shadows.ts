import { dot, scale, unrotate, type Vector } from "../../geometry/vectors.ts";
import { axesFrom } from "../camera.ts";
import { type Lens, pointAt } from "./lens.ts";
import { drawAll, type Sight, type World } from "./passes.ts";
import { Rasteriser } from "./rasteriser.ts";

const SIDE = 1024;
const SAMPLE_STEP = 1009;
/** Each map covers this share of what is in view, nearest first, so that near shadows are the sharpest. */
const SHARES = [0.6, 0.97];
const FARTHEST = 1200;
/** In pixels of the map. A surface is lifted this far, so that it does not shade itself. */
const LIFT = 1.6;

class ShadowMap {
  private readonly nearness = new Float32Array(SIDE * SIDE).fill(-Infinity);
  private readonly lens: Lens;

  constructor(world: World, towardsLight: Vector, points: Vector[]) {
    const axes = axesFrom(towardsLight);
    const [[left, right], [top, bottom]] = [0, 1].map((row) => {
      const places = points.map((point) => dot(point, axes[row]));
      return [Math.min(...places), Math.max(...places)];
    });
    const eye = unrotate(axes, [(left + right) / 2, (top + bottom) / 2, dot(points[0], axes[2])]);
    const focal = SIDE / (Math.max(right - left, bottom - top) * 1.15 + 4);
    this.lens = { eye, axes, width: SIDE, height: SIDE, focal, isParallel: true };
    const { nearness } = this;
    const rasteriser = new Rasteriser(this.lens, (y, fromX, toX, first, slope) => {
      for (let pixel = y * SIDE + fromX, here = first; pixel < y * SIDE + toX; pixel++, here += slope) {
        if (here > nearness[pixel]) nearness[pixel] = here;
      }
    });
    drawAll(world, rasteriser, ({ opacity }) => opacity > 0.85);
  }

  /** From 0 in shadow to 1 in the light, or -1 for a point beyond the map. */
  lightAt(point: Float64Array, normal: Float64Array): number {
    const { eye, axes, focal } = this.lens;
    const lift = LIFT / focal;
    const dx = point[0] + normal[0] * lift - eye[0];
    const dy = point[1] + normal[1] * lift - eye[1];
    const dz = point[2] + normal[2] * lift - eye[2];
    const column = SIDE / 2 - 0.5 + (axes[0][0] * dx + axes[0][1] * dy + axes[0][2] * dz) * focal;
    const row = SIDE / 2 - 0.5 + (axes[1][0] * dx + axes[1][1] * dy + axes[1][2] * dz) * focal;
    if (!(column >= 0 && row >= 0 && column < SIDE - 1 && row < SIDE - 1)) return -1;
    const here = -(axes[2][0] * dx + axes[2][1] * dy + axes[2][2] * dz);
    const { nearness } = this;
    const pixel = (row | 0) * SIDE + (column | 0);
    const across = column - (column | 0);
    const upper = (here > nearness[pixel] ? 1 - across : 0) + (here > nearness[pixel + 1] ? across : 0);
    const lower = (here > nearness[pixel + SIDE] ? 1 - across : 0) + (here > nearness[pixel + SIDE + 1] ? across : 0);
    return upper + (lower - upper) * (row - (row | 0));
  }
}

/** Shadows for what a view shows. With no direction, there are none. */
export class Shadows {
  private readonly maps: ShadowMap[] = [];

  constructor(world: World, { lens, nearness }: Sight, towardsLight?: Vector) {
    const point = new Float64Array(3);
    const samples: { depth: number; point: Vector }[] = [];
    for (let pixel = 0; towardsLight && pixel < nearness.length; pixel += SAMPLE_STEP) {
      const depth = 1 / nearness[pixel];
      if (depth > FARTHEST) continue;
      pointAt(lens, pixel % lens.width, Math.floor(pixel / lens.width), depth, point);
      samples.push({ depth, point: scale(point as never, 1) });
    }
    if (!towardsLight || samples.length === 0) return;
    const points = samples.sort((a, b) => a.depth - b.depth).map((sample) => sample.point);
    this.maps = SHARES.map((share) => new ShadowMap(world, towardsLight, points.slice(0, 1 + points.length * share)));
  }

  lightAt(point: Float64Array, normal: Float64Array): number {
    for (let index = 0; index < this.maps.length; index++) {
      const light = this.maps[index].lightAt(point, normal);
      if (light >= 0) return light;
    }
    return 1;
  }
}
