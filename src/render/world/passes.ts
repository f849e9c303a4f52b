import type { Figure, Finish } from "./figures.ts";
import type { Lens } from "./lens.ts";
import { Rasteriser } from "./rasteriser.ts";
import { type Ground, TRIANGLE_NUMBERS } from "./terrain.ts";

export interface World {
  figures: Figure[];
  ground: Ground;
}

/** What is nearest at each pixel. */
export interface Sight {
  lens: Lens;
  /** 0 where there is only sky. */
  nearness: Float32Array;
  /** A place in `finishes`, and in `normals` by threes. */
  faces: Int32Array;
  finishes: Finish[];
  normals: number[];
}

const TRIANGLE = [0, 1, 2];
/** Of two faces in one plane the later shows, where rounding alone would speckle them. */
export const SAME_NEARNESS = 1 + 2e-6;

/** Hands a rasteriser the faces of the ground whose finish `begin` accepts. */
export function drawGround({ triangles, finishes }: Ground, to: Rasteriser, begin: (finish: Finish) => boolean): void {
  for (let index = 0, at = 0; index < finishes.length; index++, at += TRIANGLE_NUMBERS) {
    if (!begin(finishes[index])) continue;
    for (let axis = 0; axis < 3; axis++) to.normal[axis] = triangles[at + 9 + axis];
    to.polygon(triangles, at, TRIANGLE);
  }
}

export function drawAll(world: World, to: Rasteriser, begin: (finish: Finish) => boolean): void {
  for (const figure of world.figures) if (begin(figure)) to.solid(figure.solid);
  drawGround(world.ground, to, begin);
}

export function sightOf(world: World, lens: Lens): Sight {
  const nearness = new Float32Array(lens.width * lens.height);
  const faces = new Int32Array(nearness.length);
  const [finishes, normals]: [Finish[], number[]] = [[], []];
  let finish: Finish;
  let listed = 0;
  const rasteriser: Rasteriser = new Rasteriser(lens, (y, fromX, toX, first, slope) => {
    const end = y * lens.width + toX;
    for (let pixel = end - toX + fromX, here = first; pixel < end; pixel++, here += slope) {
      if (here * SAME_NEARNESS < nearness[pixel] || here <= 0) continue;
      if (listed !== rasteriser.face) {
        listed = rasteriser.face;
        finishes.push(finish);
        const { normal } = rasteriser;
        const size = Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
        normals.push(normal[0] / size, normal[1] / size, normal[2] / size);
      }
      nearness[pixel] = here;
      faces[pixel] = finishes.length - 1;
    }
  });
  drawAll(world, rasteriser, (next) => {
    finish = next;
    return next.opacity > 0.98;
  });
  return { lens, nearness, faces, finishes, normals };
}
