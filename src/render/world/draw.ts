import { dot } from "../../geometry/vectors.ts";
import { Canvas } from "../canvas.ts";
import type { Finish } from "./figures.ts";
import type { Lens } from "./lens.ts";
import { drawGround, SAME_NEARNESS, type Sight, sightOf, type World } from "./passes.ts";
import { Rasteriser } from "./rasteriser.ts";
import { Shader } from "./shader.ts";
import { Shadows } from "./shadows.ts";
import type { Sky } from "./sky.ts";

/** See-through parts may cover the picture this many times. Past that, the farthest are left out. */
const MOST_LAYERS = 8;
const EDGE_BRIGHTNESS = 0.8;

export function drawWorld(world: World, sky: Sky, lens: Lens): { canvas: Canvas; sight: Sight } {
  const sight = sightOf(world, lens);
  const canvas = new Canvas(lens.width, lens.height);
  const shadows = new Shadows(world, sight, sky.castsShadows ? sky.towardsLight : undefined);
  const shader = new Shader(lens, sky, shadows, canvas);
  for (let y = 0; y < lens.height; y++) shadeRow(y, sight, shader);
  outlineParts(sight, canvas);
  drawSeeThrough(world, sight, shader);
  return { canvas, sight };
}

function shadeRow(y: number, { lens, nearness, faces, finishes, normals }: Sight, shader: Shader): void {
  let aimedAt = -1;
  for (let x = 0, pixel = y * lens.width; x < lens.width; x++, pixel++) {
    if (nearness[pixel] === 0) {
      shader.shadeSky(x, y);
      continue;
    }
    const face = faces[pixel];
    if (face !== aimedAt) shader.aimAt(finishes[face], normals[face * 3], normals[face * 3 + 1], normals[face * 3 + 2]);
    aimedAt = face;
    shader.shade(x, y, nearness[pixel]);
  }
}

/** With no textures, two parts of one colour would otherwise look like one. */
function outlineParts({ lens: { width }, nearness, faces, finishes }: Sight, { data }: Canvas): void {
  const isEdge = (pixel: number, next: number): boolean =>
    faces[pixel] !== faces[next] && nearness[next] > 0 && finishes[faces[pixel]].item !== finishes[faces[next]].item;
  for (let pixel = 0; pixel + width < faces.length; pixel++) {
    if (nearness[pixel] === 0 || !(isEdge(pixel, pixel + 1) || isEdge(pixel, pixel + width))) continue;
    for (let at = pixel * 3; at < pixel * 3 + 3; at++) data[at] *= EDGE_BRIGHTNESS;
  }
}

/** Water first, then parts from the farthest, each over what is already there. */
function drawSeeThrough({ figures, ground }: World, { lens, nearness }: Sight, shader: Shader): void {
  let finish: Finish;
  let isWater = true;
  const painter: Rasteriser = new Rasteriser(lens, (y, fromX, toX, first, slope) => {
    shader.aimAt(finish, painter.normal[0], painter.normal[1], painter.normal[2]);
    for (let x = fromX, pixel = y * lens.width + x, here = first; x < toX; x++, pixel++, here += slope) {
      if (here * SAME_NEARNESS < nearness[pixel] || here <= 0) continue;
      shader.shade(x, y, here);
      // Water's triangles overlap where its detail changes, and must not be blended twice.
      if (isWater) nearness[pixel] = here * 1.02;
    }
  });
  drawGround(ground, painter, (next) => {
    finish = next;
    return next.opacity < 1;
  });
  isWater = false;

  let room = nearness.length * MOST_LAYERS;
  const counter = new Rasteriser(lens, (_, fromX, toX) => {
    room -= toX - fromX;
  });
  const nearestFirst = figures
    .filter(({ opacity }) => opacity <= 0.98)
    .sort((a, b) => dot(a.solid.centre, lens.axes[2]) - dot(b.solid.centre, lens.axes[2]))
    .filter(({ solid }) => {
      if (room > 0) counter.solid(solid);
      return room > 0;
    });
  for (const figure of nearestFirst.reverse()) {
    finish = figure;
    painter.solid(figure.solid);
  }
}
