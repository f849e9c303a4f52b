import { boxOf, unionOf } from "../../geometry/solid.ts";
import {
  add,
  dot,
  length,
  midpoint,
  type Rotation,
  rotate,
  scale,
  subtract,
  unrotate,
  type Vector,
} from "../../geometry/vectors.ts";
import type { Canvas } from "../canvas.ts";
import type { Box, Rectangle } from "../gui/box.ts";
import { FACE_AXES, layOut } from "../gui/layout.ts";
import { paintOrder } from "../gui/order.ts";
import type { Layer } from "../paint/layer.ts";
import { type Item, isA, itemsUnder } from "../scene/item.ts";
import type { Place } from "../scene/place.ts";
import type { Properties } from "../scene/properties.ts";
import { figuresUnder, frameOf } from "./figures.ts";
import { type Lens, pointAt } from "./lens.ts";
import type { Sight } from "./passes.ts";
import { Rasteriser } from "./rasteriser.ts";

/** A BillboardGui or a SurfaceGui, as a flat sheet in the world. */
export interface Panel {
  boxes: Box[];
  /** The part of the GUI that is drawn, in its own pixels. */
  area: Rectangle;
  /** Where that area's top left is, and its two edges. */
  corner: Vector;
  across: Vector;
  down: Vector;
  isOnTop: boolean;
  depth: number;
  /** Roughly the pixels of the picture to each of its own. */
  zoom: number;
}

type Sheet = Pick<Panel, "corner" | "across" | "down"> & { root: Box };

const MOST_PANELS = 150;
const LEAST_PIXELS = 5;
const LARGEST_TEXTURE = 1024;
/** In studs. It keeps a sheet in front of the face that it is on. */
const LIFT = 0.02;

function anchorOf(item: Item): { centre: Vector; rotation: Rotation; half: Vector } | undefined {
  if (isA(item, "BasePart")) return { ...frameOf(item.props.CFrame), half: scale(item.props.Size as Vector, 0.5) };
  const { rotation } = frameOf([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]);
  if (isA(item, "Attachment") && isA(item.parent, "BasePart")) {
    const part = frameOf(item.parent.props.CFrame);
    const centre = add(part.centre, rotate(part.rotation, frameOf(item.props.CFrame).centre));
    return { centre, rotation: part.rotation, half: [0, 0, 0] };
  }
  const figures = item.kind.className === "Model" ? figuresUnder(item) : [];
  if (figures.length === 0) return undefined;
  const { min, max } = unionOf(figures.map(({ solid }) => boxOf(solid)));
  return { centre: midpoint(min, max), rotation, half: scale(subtract(max, min), 0.5) };
}

const times = (a: number[], b: number[]): Vector => [a[0] * b[0], a[1] * b[1], a[2] * b[2]];

function onSurface(gui: Item<Properties<"SurfaceGui">>, part: Item, place: Place, lens: Lens): Sheet | undefined {
  const anchor = part.kind.isA.BasePart && anchorOf(part);
  if (!anchor) return undefined;
  const { centre, rotation, half } = anchor;
  const [across, down, outward] = FACE_AXES[gui.props.Face].map((axis) => rotate(rotation, times(axis, half)));
  const middle = add(centre, scale(outward, 1 + LIFT / length(outward)));
  if (!(dot(subtract(lens.eye, middle), outward) > 0)) return undefined;
  const root = layOut(gui, { screen: place.scene.screen, partSize: scale(half, 2) });
  return { root, corner: subtract(middle, add(across, down)), across: scale(across, 2), down: scale(down, 2) };
}

function facingEye(gui: Item<Properties<"BillboardGui">>, adornee: Item, place: Place, lens: Lens): Sheet | undefined {
  const anchor = anchorOf(adornee);
  if (!anchor) return undefined;
  const { props } = gui;
  const own = add(props.StudsOffsetWorldSpace as Vector, times(props.ExtentsOffsetWorldSpace, anchor.half));
  const seen = times(add(props.StudsOffset as Vector, times(props.ExtentsOffset, anchor.half)), [1, -1, -1]);
  const centre = add(add(anchor.centre, rotate(anchor.rotation, own)), unrotate(lens.axes, seen));
  const depth = dot(subtract(centre, lens.eye), lens.axes[2]);
  if (depth <= 0 || (props.MaxDistance > 0 && depth > props.MaxDistance)) return undefined;
  const { screen } = place.scene;
  const pixelsPerStud = (lens.focal * screen.height) / lens.height / depth;
  const root = layOut(gui, { screen, pixelsPerStud });
  const across = scale(lens.axes[0], root.width / pixelsPerStud);
  const down = scale(lens.axes[1], root.height / pixelsPerStud);
  const corner = add(centre, add(scale(across, props.SizeOffset[0] - 0.5), scale(down, -props.SizeOffset[1] - 0.5)));
  return { root, corner, across, down };
}

/** The GUIs in the world that are in view, farthest first. */
export function panelsOf(place: Place, lens: Lens): Panel[] {
  const culler = new Rasteriser(lens, () => {});
  const panels: Panel[] = [];
  for (const gui of [place.service("Workspace"), place.guiHolder()].flatMap((root) => (root ? itemsUnder(root) : []))) {
    if (!isA(gui, "LayerCollector") || !gui.props.Enabled) continue;
    const { Adornee, AlwaysOnTop: isOnTop, ClipsDescendants } = gui.props as unknown as Properties<"BillboardGui">;
    const adornee = place.byId.get(Adornee ?? 0) ?? (gui.parent as Item);
    const sheet = isA(gui, "SurfaceGui")
      ? onSurface(gui, adornee, place, lens)
      : isA(gui, "BillboardGui") && facingEye(gui, adornee, place, lens);
    if (!sheet || !(sheet.root.width > 0 && sheet.root.height > 0)) continue;
    const { root } = sheet;
    // A billboard's contents may spill over its edges.
    const spill = ClipsDescendants === false ? 1 : 0;
    const [width, height] = [root.width * (1 + 2 * spill), root.height * (1 + 2 * spill)];
    const [across, down] = [scale(sheet.across, 1 + 2 * spill), scale(sheet.down, 1 + 2 * spill)];
    const corner = subtract(sheet.corner, scale(add(sheet.across, sheet.down), spill));
    const middle = add(corner, scale(add(across, down), 0.5));
    const pixels = 2 * culler.radiusInPixels(middle, length(add(across, down)) / 2);
    const boxes = paintOrder(root);
    if (pixels < LEAST_PIXELS || boxes.length === 0) continue;
    const depth = dot(subtract(middle, lens.eye), lens.axes[2]);
    const zoom = Math.min(LARGEST_TEXTURE, pixels) / Math.hypot(width, height);
    const area = { x: -root.width * spill, y: -root.height * spill, width, height };
    panels.push({ boxes, area, corner, across, down, isOnTop, depth, zoom });
  }
  const nearest = panels.sort((a, b) => a.depth - b.depth).slice(0, MOST_PANELS);
  return nearest.reverse().sort((a, b) => +a.isOnTop - +b.isOnTop);
}

export function drawPanel(panel: Panel, texture: Layer, { lens, nearness }: Sight, canvas: Canvas): void {
  const { corner, across, down } = panel;
  const point = new Float64Array(3);
  const shareAlong = (edge: Vector): number =>
    ((point[0] - corner[0]) * edge[0] + (point[1] - corner[1]) * edge[1] + (point[2] - corner[2]) * edge[2]) /
    dot(edge, edge);
  const rasteriser = new Rasteriser(lens, (y, fromX, toX, first, slope) => {
    for (let x = fromX, pixel = y * lens.width + x, here = first; x < toX; x++, pixel++, here += slope) {
      if (!panel.isOnTop && here < nearness[pixel]) continue;
      pointAt(lens, x, y, 1 / here, point);
      const column = Math.min(texture.width - 1, Math.max(0, Math.floor(shareAlong(across) * texture.width)));
      const row = Math.min(texture.height - 1, Math.max(0, Math.floor(shareAlong(down) * texture.height)));
      canvas.cover(pixel, texture.data, row * texture.width + column);
    }
  });
  const corners = [corner, add(corner, across), add(corner, add(across, down)), add(corner, down)];
  rasteriser.polygon(corners.flat(), 0, [0, 1, 2, 3], true);
}
