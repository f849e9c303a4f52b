import type { Solid } from "../geometry/solid.ts";
import { dot, unit, type Vector } from "../geometry/vectors.ts";
import { type Camera, type Linear, linearOf, valueAt } from "./camera.ts";
import type { DepthMap, Figure } from "./depth-map.ts";
import { CURVED, MESHES } from "./meshes.ts";

export const TOWARDS_SUN = unit([-0.35, 0.8, -0.6]);
/** With these, a level face in the sun has exactly its part's colour. */
const AMBIENT = 0.68;
const SUNLIGHT = (1 - AMBIENT) / TOWARDS_SUN[1];
/** Tells apart the faces that the sun does not reach. */
const SIDE_LIGHT: Vector = [0.07, 0, 0.02];
/** In pixels of the shadow map. A surface is lifted this far, so that it does not shade itself. */
const SHADOW_LIFT = 1.6;

/** Says how brightly each pixel of one view is lit. Aim it at a surface, then ask for that surface's pixels. */
export class Lighting {
  private readonly toWorld: Linear[];
  private readonly toSun: Linear[];
  private curved?: Solid;
  private glows = false;
  private ambient = AMBIENT;
  private direct = 0;
  private readonly lift = new Float64Array(3);

  constructor(
    camera: Camera,
    private readonly sun: DepthMap,
  ) {
    this.toWorld = linearOf((point) => camera.toWorld(point));
    this.toSun = linearOf((point) => sun.camera.toScreen(camera.toWorld(point)));
  }

  aimAtGround(): void {
    this.curved = undefined;
    this.glows = false;
    this.face(0, 1, 0);
  }

  aimAt({ solid, glows }: Figure, surface: number): void {
    this.glows = glows;
    this.curved = surface === CURVED ? solid : undefined;
    if (solid.shape === "Ball" || this.curved) return;
    const { normal } = MESHES[solid.shape].faces[surface];
    const { half, rotation } = solid;
    const stretched: Vector = [normal[0] / half[0], normal[1] / half[1], normal[2] / half[2]];
    this.face(dot(rotation[0], stretched), dot(rotation[1], stretched), dot(rotation[2], stretched));
  }

  brightness(x: number, y: number, depth: number): number {
    if (this.glows) return 1;
    if (this.curved) this.faceOutward(this.curved, x, y, depth);
    if (this.direct === 0) return this.ambient;
    const { toSun, lift, sun } = this;
    const { width, height } = sun.camera;
    const column = valueAt(toSun[0], x, y, depth) + lift[0];
    const row = valueAt(toSun[1], x, y, depth) + lift[1];
    if (!(column >= 0 && row >= 0 && column < width - 1 && row < height - 1)) return this.ambient + this.direct;
    const fromSun = valueAt(toSun[2], x, y, depth) + lift[2];
    const pixel = (row | 0) * width + (column | 0);
    const right = column - (column | 0);
    const down = row - (row | 0);
    const upper = (fromSun < sun.depths[pixel] ? 1 - right : 0) + (fromSun < sun.depths[pixel + 1] ? right : 0);
    const lower =
      (fromSun < sun.depths[pixel + width] ? 1 - right : 0) + (fromSun < sun.depths[pixel + width + 1] ? right : 0);
    return this.ambient + this.direct * (upper + (lower - upper) * down);
  }

  private faceOutward({ shape, centre, rotation }: Solid, x: number, y: number, depth: number): void {
    const dx = valueAt(this.toWorld[0], x, y, depth) - centre[0];
    const dy = valueAt(this.toWorld[1], x, y, depth) - centre[1];
    const dz = valueAt(this.toWorld[2], x, y, depth) - centre[2];
    const along = shape === "Ball" ? 0 : dx * rotation[0][0] + dy * rotation[1][0] + dz * rotation[2][0];
    this.face(dx - along * rotation[0][0], dy - along * rotation[1][0], dz - along * rotation[2][0]);
  }

  /** Takes the surface's normal, of any length. */
  private face(x: number, y: number, z: number): void {
    const shrink = 1 / Math.sqrt(x * x + y * y + z * z);
    this.ambient = AMBIENT + (x * SIDE_LIGHT[0] + z * SIDE_LIGHT[2]) * shrink;
    for (let axis = 0; axis < 3; axis++) {
      const sunAxis = this.sun.camera.axes[axis];
      this.lift[axis] = (sunAxis[0] * x + sunAxis[1] * y + sunAxis[2] * z) * shrink * SHADOW_LIFT;
    }
    this.direct = SUNLIGHT * Math.max(0, -this.lift[2] / SHADOW_LIFT);
  }
}
