import type { Part } from "../geometry/solid.ts";
import { type Box, boxOf, solidOf, unionOf } from "../geometry/solid.ts";
import { subtract, type Vector } from "../geometry/vectors.ts";
import { axesFrom, Camera } from "./camera.ts";
import { Canvas } from "./canvas.ts";
import { drawCompass } from "./compass.ts";
import { depthMapOf, type Figure } from "./depth-map.ts";
import { TOWARDS_SUN } from "./lighting.ts";
import { toPng } from "./png.ts";
import { drawView, type Stage } from "./view.ts";

const VIEW_WIDTH = 480;
const VIEW_HEIGHT = 360;
const SHADOW_MAP_SIDE = 512;
const FILLING = 0.88;
const COMPASS_INSET = 36;
const DIVIDER: Vector = [120, 126, 136];
/** Samples along each side of a pixel. The first that keeps a view within its budget is used. */
const SAMPLINGS = [2, 1.25, 0.5, 0.25, 0.125];
/** With more parts than this, most are a few pixels wide, and the finest sampling adds only time. */
const FINELY_DRAWN_PARTS = 3000;
const SAMPLE_BUDGET = 30_000_000;
/** A sample of a ball or a see-through part takes about this many times as long as any other. */
const COSTLY_SAMPLE = 6;

const VIEWS: { caption: string; from: Vector }[] = [
  { caption: "Top left: from the front right (+X,-Z)", from: [0.75, 0.62, -1] },
  { caption: "Top right: from the back left (-X,+Z)", from: [-1, 0.62, 0.75] },
  { caption: "Bottom left: from the front (-Z)", from: [0, 0, -1] },
  { caption: "Bottom right: from above", from: [0, 1, 0] },
];

export interface Drawable {
  parts: Part[];
  finishes: Map<string, Finish>;
}

interface Finish {
  color: Vector;
  material: string;
}

export interface Sheet {
  views: string;
  image: { base64: string; width: number; height: number };
}

/** Four views of a build on one PNG, and the words that say which is which. */
export function drawBuild(build: Drawable): Sheet {
  const figures = build.parts.map((part): Figure => {
    const { color, material } = build.finishes.get(part[9]) as Finish;
    return { solid: solidOf(part), color, opacity: 1 - (part[11] ?? 0), glows: material === "Neon" };
  });
  const visible = figures.filter(({ opacity }) => opacity > 0);
  const framed = visible.length > 0 ? visible : figures;
  const stage = stageFor(visible, framed);

  const sheet = new Canvas(VIEW_WIDTH * 2, VIEW_HEIGHT * 2);
  for (const [index, { from }] of VIEWS.entries()) {
    const camera = cameraFor(framed, from, VIEW_WIDTH, VIEW_HEIGHT);
    const [left, top] = [(index % 2) * VIEW_WIDTH, (index >> 1) * VIEW_HEIGHT];
    sheet.paste(drawView(stage, camera), left, top, VIEW_WIDTH, VIEW_HEIGHT);
    drawCompass(sheet, left + COMPASS_INSET, top + VIEW_HEIGHT - COMPASS_INSET, camera.axes);
  }
  const { width, height } = sheet;
  sheet.line(VIEW_WIDTH, 0, VIEW_WIDTH, height, DIVIDER);
  sheet.line(0, VIEW_HEIGHT, width, VIEW_HEIGHT, DIVIDER);

  return {
    views: `${VIEWS.map(({ caption }) => caption).join(". ")}. Grid lines are ${stage.gridStep} studs apart.`,
    image: { base64: toPng(sheet).toString("base64"), width, height },
  };
}

function stageFor(visible: Figure[], framed: Figure[]): Stage {
  const { min, max } = unionOf(framed.map(({ solid }) => boxOf(solid)));
  const sunCamera = cameraFor(framed, TOWARDS_SUN, SHADOW_MAP_SIDE, SHADOW_MAP_SIDE);
  const casting = visible.filter(({ opacity }) => opacity > 0.75);
  return {
    opaque: visible.filter(({ opacity }) => opacity === 1),
    seeThrough: visible.filter(({ opacity }) => opacity < 1),
    sun: depthMapOf(casting, sunCamera),
    groundLevel: min[1],
    gridStep: roundStep(Math.max(...subtract(max, min)) / 12),
  };
}

/** The first of 1, 2, 5, 10, 20 and so on that is at least `studs`. */
function roundStep(studs: number): number {
  const power = 10 ** Math.floor(Math.log10(studs));
  return Number((([1, 2, 5].find((digit) => digit * power >= studs) ?? 10) * power).toPrecision(1));
}

/** Fits the figures to the screen. Where very many cover the same pixels, it trades sharpness for time. */
function cameraFor(figures: Figure[], from: Vector, width: number, height: number): Camera {
  const axes = axesFrom(from);
  const boxes: Box[] = [];
  let area = 0;
  for (const { solid, opacity } of figures) {
    const box = boxOf(solid, axes);
    boxes.push(box);
    const cost = opacity < 1 || solid.shape === "Ball" ? COSTLY_SAMPLE : 1;
    area += (box.max[0] - box.min[0]) * (box.max[1] - box.min[1]) * cost;
  }
  const extent = unionOf(boxes);
  const cameras = SAMPLINGS.slice(figures.length > FINELY_DRAWN_PARTS ? 1 : 0).map(
    (samples) => new Camera(axes, extent, width * samples, height * samples, FILLING),
  );
  return cameras.find(({ zoom }) => area * zoom * zoom <= SAMPLE_BUDGET) ?? cameras[cameras.length - 1];
}
