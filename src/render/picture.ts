import { Failure } from "../contract/errors.ts";
import type { Address } from "../contract/seeing.ts";
import { boxOf, unionOf } from "../geometry/solid.ts";
import { midpoint, type Vector } from "../geometry/vectors.ts";
import { Canvas } from "./canvas.ts";
import { imageOpacity } from "./gui/appearance.ts";
import { type Box, overlapOf } from "./gui/box.ts";
import { layOut } from "./gui/layout.ts";
import { screenOrder } from "./gui/order.ts";
import { paintElements } from "./paint/elements.ts";
import { paintLayer } from "./paint/layer.ts";
import { paintFurniture, paintNumbers } from "./paint/marks.ts";
import { toPng } from "./png.ts";
import { childOfClass, type Item, isA, type Scene } from "./scene/item.ts";
import { addressOf, Place } from "./scene/place.ts";
import type { Properties } from "./scene/properties.ts";
import { kindOf } from "./scene/values.ts";
import { drawWorld } from "./world/draw.ts";
import { type Figure, figuresUnder } from "./world/figures.ts";
import { around, fromCFrame, lensOf, lookingAt, USUAL_FIELD_OF_VIEW, type Viewpoint } from "./world/lens.ts";
import { drawPanel, panelsOf } from "./world/panels.ts";
import { skyOf } from "./world/sky.ts";
import { groundOf } from "./world/terrain.ts";
import { mainThings, type Thing } from "./world/things.ts";

export interface PictureRequest {
  scene: Scene;
  /** The longest side. The picture is never larger than the scene's screen. */
  maxSize: number;
  /** A part or model to frame, or a GUI to show alone. */
  subject?: Address;
  position?: number[];
  lookAt?: number[];
  /** In place of the three above: that of an earlier picture, or one from world/lens.ts. */
  viewpoint?: Viewpoint;
  labels?: boolean;
}

export interface Picture {
  image: { base64: string; width: number; height: number };
  viewpoint: Viewpoint;
  /** In the order of their numbers, each with its place in the viewport. */
  labels: { address: Address; at: number[] }[];
  /** How many of the meshes and images in view are only marked. */
  placeholders: { meshes: number; images: number };
}

const MOST_THINGS = 15;
const MOST_BUTTONS = 15;
const BADGE_PIXELS = 10;
/** Edges are smoothed by drawing larger, up to this many samples. */
const MOST_SAMPLES = 2_200_000;

const boundsOf = (figures: Figure[]) => unionOf(figures.map(({ solid }) => boxOf(solid)));

function viewpointOf(request: PictureRequest, place: Place, world: Figure[], framed?: Figure[]): Viewpoint {
  const workspace = place.service("Workspace");
  const current = isA(workspace, "Workspace") ? place.byId.get(workspace.props.CurrentCamera ?? 0) : undefined;
  const camera = isA(current, "Camera") ? current : workspace && childOfClass(workspace, "Camera");
  const fieldOfView = camera?.props.FieldOfView ?? USUAL_FIELD_OF_VIEW;
  const [eye, point] = [request.position, request.lookAt] as (Vector | undefined)[];
  if (framed) {
    const bounds = boundsOf(framed);
    return lookingAt(eye ?? around(bounds, fieldOfView).eye, point ?? midpoint(bounds.min, bounds.max), fieldOfView);
  }
  if (eye && point) return lookingAt(eye, point, fieldOfView);
  if (camera) return fromCFrame(camera.props.CFrame, fieldOfView);
  return world.length > 0 ? around(boundsOf(world)) : lookingAt([0, 20, 20], [0, 0, 0]);
}

function isGui(item: Item | undefined): boolean {
  return item !== undefined && (item.kind.isA.ScreenGui || item.kind.isA.StarterGui || isGui(item.parent)) === true;
}

function buttonsIn(boxes: Box[]): Thing[] {
  const buttons = boxes.filter(({ item }) => item.kind.isA.GuiButton || item.kind.isA.TextBox);
  return buttons.flatMap((box) => {
    const { x, y, width, height } = overlapOf(box, box.clip);
    return width > 0 && height > 0 ? [{ item: box.item, x: x + width / 2, y: y + height / 2 }] : [];
  });
}

/** Draws a scene as a player would see it. */
export async function drawPicture(request: PictureRequest): Promise<Picture> {
  const { screen, localPlayer } = request.scene;
  const place = new Place(request.scene);
  const subject = request.subject && place.at(request.subject);
  if (request.subject && !subject) throw new Failure("not_found", "What path names has just gone.", "Try again.");
  const workspace = place.service("Workspace");
  const world = workspace ? figuresUnder(workspace) : [];
  const framed = subject && !isGui(subject) ? figuresUnder(subject) : undefined;
  if (framed?.length === 0)
    throw new Failure(
      "invalid_argument",
      "What path names has no parts to frame.",
      "Name a part, a model or a ScreenGui.",
    );
  // A model in storage is drawn alone.
  const figures = framed && request.subject?.[0].name !== "Workspace" ? framed : world;
  const viewpoint = request.viewpoint ?? viewpointOf(request, place, world, framed);

  const zoom = Math.min(1, request.maxSize / Math.max(screen.width, screen.height));
  const [width, height] = [screen.width, screen.height].map((side) => Math.max(1, Math.round(side * zoom)));
  const sampling = [2, 1.5].find((each) => width * height * each * each <= MOST_SAMPLES) ?? 1;
  const lens = lensOf(viewpoint, Math.ceil(width * sampling), Math.ceil(height * sampling) + (sampling > 1 ? 1 : 0));
  const terrain = figures === world ? workspace && childOfClass(workspace, "Terrain") : undefined;
  const lighting = (place.service("Lighting")?.props ?? kindOf("Lighting").defaults) as Properties<"Lighting">;
  const { canvas: large, sight } = drawWorld({ figures, ground: groundOf(terrain, lens) }, skyOf(lighting), lens);

  const isAimed = Boolean(framed || request.position || request.viewpoint);
  const guis = isGui(subject) ? place.screenGuis(subject) : isAimed ? [] : place.screenGuis();
  const boxes = screenOrder(guis.map((gui) => layOut(gui, { screen })));
  const panels = figures === world ? panelsOf(place, lens) : [];
  const toScreen = ({ item, x, y }: Thing): Thing => ({ item, x: x / sampling / zoom, y: y / sampling / zoom });
  const things = request.labels && workspace ? mainThings(sight, workspace, MOST_THINGS).map(toScreen) : [];
  if (request.labels) things.push(...buttonsIn(boxes).slice(-MOST_BUTTONS));

  const hasFurniture = !isAimed && (localPlayer !== undefined || boxes.length > 0);
  const paints = hasFurniture || boxes.length + panels.length + things.length > 0;
  const kit = paints ? await (await import("./canvas-kit.ts")).loadKit() : undefined;
  for (const panel of panels) {
    const [across, down] = [panel.area.width, panel.area.height].map((side) => Math.ceil(side * panel.zoom));
    const texture = kit && paintLayer(kit, panel.area, across, down, (brush) => paintElements(brush, panel.boxes));
    if (texture) drawPanel(panel, texture, sight, large);
  }
  const canvas = new Canvas(width, height);
  canvas.paste(large, 0, 0, width, height);
  if (kit) {
    const { data } = paintLayer(kit, { x: 0, y: 0, ...screen }, width, height, (brush) => {
      paintElements(brush, boxes);
      if (hasFurniture) paintFurniture(brush, screen);
      paintNumbers(brush, things, BADGE_PIXELS / zoom);
    });
    for (let pixel = 0; pixel < width * height; pixel++) canvas.cover(pixel, data, pixel);
  }

  const inView = new Set(sight.faces.filter((_, pixel) => pixel % 7 === 0 && sight.nearness[pixel] > 0));
  const meshes = new Set([...inView].map((face) => sight.finishes[face]).filter((finish) => finish.isPlaceholder));
  const images = [...boxes, ...panels.flatMap((panel) => panel.boxes)].filter((box) => imageOpacity(box) > 0);
  return {
    image: { base64: toPng(canvas).toBase64(), width, height },
    viewpoint,
    labels: things.map(({ item, x, y }) => ({ address: addressOf(item), at: [x - screen.left, y].map(Math.round) })),
    placeholders: { meshes: meshes.size, images: images.length },
  };
}
