import { dot, type Vector } from "../geometry/vectors.ts";
import { type Camera, linearOf, valueAt } from "./camera.ts";
import { Canvas } from "./canvas.ts";
import { type DepthMap, depthMapOf, type Figure, NOTHING, SAME_DEPTH } from "./depth-map.ts";
import { Lighting } from "./lighting.ts";
import { SURFACES_PER_PART } from "./meshes.ts";
import { type Painter, rasterize } from "./raster.ts";

const BACKDROP: Vector = [232, 235, 239];
const GRID_BRIGHTNESS = 0.9;
const EDGE_BRIGHTNESS = 0.62;

/** What all the views of a build share. */
export interface Stage {
  opaque: Figure[];
  seeThrough: Figure[];
  sun: DepthMap;
  groundLevel: number;
  /** Studs between the ground's lines. */
  gridStep: number;
}

export function drawView(stage: Stage, camera: Camera): Canvas {
  const canvas = new Canvas(camera.width, camera.height);
  const map = depthMapOf(stage.opaque, camera);
  const ground = groundPainter(stage, map, canvas);
  const lighting = new Lighting(camera, stage.sun);
  for (let y = 0; y < camera.height; y++) {
    ground(y);
    shadeRow(y, stage.opaque, map, lighting, canvas);
  }
  drawSeeThrough(stage.seeThrough, map, lighting, canvas);
  return canvas;
}

function shadeRow(y: number, figures: Figure[], map: DepthMap, lighting: Lighting, canvas: Canvas): void {
  const { depths, surfaces } = map;
  const { width } = canvas;
  let aimedAt = NOTHING;
  let color = BACKDROP;
  for (let x = 0, pixel = y * width; x < width; x++, pixel++) {
    const surface = surfaces[pixel];
    if (surface === NOTHING) continue;
    if (surface !== aimedAt) {
      const figure = figures[(surface / SURFACES_PER_PART) | 0];
      lighting.aimAt(figure, surface % SURFACES_PER_PART);
      color = figure.color;
      aimedAt = surface;
    }
    // The margin around a build keeps these neighbours inside the picture.
    const isEdge =
      surfaces[pixel + 1] !== surface ||
      surfaces[pixel + width] !== surface ||
      surfaces[pixel - 1] === NOTHING ||
      surfaces[pixel - width] === NOTHING;
    canvas.set(pixel, color, lighting.brightness(x, y, depths[pixel]) * (isEdge ? EDGE_BRIGHTNESS : 1));
  }
}

/** Paints a row wherever no part is: the ground with its shadows, or in a level view a grid behind the build. */
function groundPainter(stage: Stage, { camera, surfaces }: DepthMap, canvas: Canvas): (y: number) => void {
  const [worldX, worldY, worldZ] = linearOf((point) => camera.toWorld(point));
  const seesGround = camera.axes[2][1] < -0.01;
  const lighting = new Lighting(camera, stage.sun);
  lighting.aimAtGround();
  const perStud = 1 / stage.gridStep;
  const lineWidth = perStud / camera.zoom;
  const second = seesGround ? worldZ : worldY;
  const firstSlope = worldX[0] * perStud;
  const secondSlope = second[0] * perStud;
  return (y) => {
    // The camera never rolls, so the ground is at one depth along a row.
    const depth = seesGround ? (stage.groundLevel - valueAt(worldY, 0, y, 0)) / worldY[2] : 0;
    const firstAtZero = valueAt(worldX, 0, y, depth) * perStud;
    const secondAtZero = valueAt(second, 0, y, depth) * perStud;
    let light = 1;
    for (let x = 0, pixel = y * camera.width; x < camera.width; x++, pixel++) {
      if (surfaces[pixel] !== NOTHING) continue;
      // Shadows on the ground are soft, so every other pixel is enough.
      if (seesGround && (x % 2 === 0 || surfaces[pixel - 1] !== NOTHING))
        light = 0.4 + 0.6 * lighting.brightness(x, y, depth);
      const onGrid =
        isNearWhole(firstAtZero + x * firstSlope, lineWidth) || isNearWhole(secondAtZero + x * secondSlope, lineWidth);
      canvas.set(pixel, BACKDROP, onGrid ? light * GRID_BRIGHTNESS : light);
    }
  };
}

function isNearWhole(value: number, margin: number): boolean {
  return Math.abs(value - Math.floor(value + 0.5)) < margin;
}

/** Farthest first, each over what is already there. */
function drawSeeThrough(figures: Figure[], map: DepthMap, lighting: Lighting, canvas: Canvas): void {
  const { camera, depths } = map;
  const distance = ({ solid }: Figure): number => dot(solid.centre, camera.axes[2]);
  for (const figure of figures.toSorted((a, b) => distance(b) - distance(a))) {
    let aimedAt = NOTHING;
    const paint: Painter = (y, fromX, toX, depth, slope, surface) => {
      if (surface !== aimedAt) lighting.aimAt(figure, surface);
      aimedAt = surface;
      for (let x = fromX, here = depth; x < toX; x++, here += slope) {
        const pixel = y * camera.width + x;
        if (here > depths[pixel] + SAME_DEPTH) continue;
        canvas.blend(pixel, figure.color, lighting.brightness(x, y, here), figure.opacity);
      }
    };
    rasterize(figure.solid, camera, paint);
  }
}
