import type { Solid } from "../geometry/solid.ts";
import type { Vector } from "../geometry/vectors.ts";
import type { Camera } from "./camera.ts";
import { SURFACES_PER_PART } from "./meshes.ts";
import { type Painter, rasterize } from "./raster.ts";

/** A part as the picture needs it. */
export interface Figure {
  solid: Solid;
  color: Vector;
  opacity: number;
  glows: boolean;
}

export const NOTHING = -1;
/** In pixels. Of two faces in one plane the later part's shows, where rounding alone would speckle them. */
export const SAME_DEPTH = 0.002;

/** What is nearest at each pixel. */
export interface DepthMap {
  camera: Camera;
  depths: Float32Array;
  /** The figure's index times `SURFACES_PER_PART`, plus the surface's number. */
  surfaces: Int32Array;
}

export function depthMapOf(figures: Figure[], camera: Camera): DepthMap {
  const { width, height } = camera;
  const depths = new Float32Array(width * height).fill(Infinity);
  const surfaces = new Int32Array(width * height).fill(NOTHING);
  let firstSurface = 0;
  const paint: Painter = (y, fromX, toX, depth, slope, surface) => {
    const id = firstSurface + surface;
    const end = y * width + toX;
    for (let pixel = y * width + fromX, here = depth; pixel < end; pixel++, here += slope) {
      if (here > depths[pixel] + SAME_DEPTH) continue;
      depths[pixel] = here;
      surfaces[pixel] = id;
    }
  };
  for (const { solid } of figures) {
    rasterize(solid, camera, paint);
    firstSurface += SURFACES_PER_PART;
  }
  return { camera, depths, surfaces };
}
