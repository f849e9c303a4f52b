import type { Solid } from "../../geometry/solid.ts";
import type { Vector } from "../../geometry/vectors.ts";
import { BALL, MESHES, type Mesh, SMALL_BALL, SMALL_CYLINDER } from "../meshes.ts";
import type { Lens } from "./lens.ts";

/** Receives a run of pixels in one row, with the nearness of the first and its change per pixel. */
export type SpanPainter = (y: number, fromX: number, toX: number, nearness: number, slope: number) => void;

const NEAR_PLANE = 0.1;
const SMALL_RADIUS_PIXELS = 10;
const MOST_CORNERS = 512;

/**
 * Turns convex faces into runs of pixels. Nearness is what is linear on the screen and grows towards the eye: one over
 * the depth in perspective, and minus the depth in a parallel view.
 */
export class Rasteriser {
  /** The outward normal of the face being drawn, in the world. */
  readonly normal = new Float64Array(3);
  /** Goes up with each face. */
  face = 0;
  private readonly seen = new Float64Array(MOST_CORNERS * 3);
  private readonly outline = new Float64Array(MOST_CORNERS * 3);
  private readonly toView = new Float64Array(9);

  constructor(
    private readonly lens: Lens,
    private readonly paint: SpanPainter,
  ) {}

  private see(index: number, point: ArrayLike<number>, at = 0): void {
    const { eye, axes } = this.lens;
    for (let row = 0; row < 3; row++) {
      const axis = axes[row];
      this.seen[index * 3 + row] =
        axis[0] * (point[at] - eye[0]) + axis[1] * (point[at + 1] - eye[1]) + axis[2] * (point[at + 2] - eye[2]);
    }
  }

  /** The size of a ball on the screen, or 0 where it is out of view. */
  radiusInPixels(centre: Vector, radius: number): number {
    const { width, height, focal, isParallel } = this.lens;
    this.see(0, centre);
    const depth = this.seen[2];
    if (!isParallel && depth + radius < NEAR_PLANE) return 0;
    const reach = (isParallel ? 1 : depth + radius) / 2 / focal;
    if (Math.abs(this.seen[0]) - radius > width * reach || Math.abs(this.seen[1]) - radius > height * reach) return 0;
    return (radius * focal) / (isParallel ? 1 : Math.max(NEAR_PLANE, depth - radius));
  }

  solid({ shape, centre, rotation, half }: Solid): void {
    const size = this.radiusInPixels(centre, Math.sqrt(half[0] * half[0] + half[1] * half[1] + half[2] * half[2]));
    if (size < 0.3) return;
    const isSmall = size < SMALL_RADIUS_PIXELS;
    const round: Mesh = shape === "Ball" ? (isSmall ? SMALL_BALL : BALL) : isSmall ? SMALL_CYLINDER : MESHES.Cylinder;
    const { corners, faces } = shape === "Ball" || shape === "Cylinder" ? round : MESHES[shape];
    const { seen, toView, normal, lens } = this;
    const [centreX, centreY, centreZ] = [seen[0], seen[1], seen[2]];
    for (let cell = 0; cell < 9; cell++) {
      const axis = lens.axes[(cell / 3) | 0];
      const column = cell % 3;
      toView[cell] =
        (axis[0] * rotation[0][column] + axis[1] * rotation[1][column] + axis[2] * rotation[2][column]) * half[column];
    }
    for (let at = 0; at < corners.length; at += 3) {
      const x = corners[at];
      const y = corners[at + 1];
      const z = corners[at + 2];
      seen[at] = centreX + toView[0] * x + toView[1] * y + toView[2] * z;
      seen[at + 1] = centreY + toView[3] * x + toView[4] * y + toView[5] * z;
      seen[at + 2] = centreZ + toView[6] * x + toView[7] * y + toView[8] * z;
    }
    for (const face of faces) {
      const x = face.normal[0] / (half[0] || 1e-6);
      const y = face.normal[1] / (half[1] || 1e-6);
      const z = face.normal[2] / (half[2] || 1e-6);
      for (let row = 0; row < 3; row++)
        normal[row] = rotation[row][0] * x + rotation[row][1] * y + rotation[row][2] * z;
      if (this.facesEye(face.loop[0])) this.fill(face.loop);
    }
  }

  /** A flat face, of which `corners` holds the x, y and z in turn from `at`. Set `normal` first. */
  polygon(corners: ArrayLike<number>, at: number, loop: number[], isTwoSided = false): void {
    for (const index of loop) this.see(index, corners, at + index * 3);
    if (isTwoSided || this.facesEye(0)) this.fill(loop);
  }

  private facesEye(corner: number): boolean {
    const { normal, seen, lens } = this;
    let towards = 0;
    for (let row = lens.isParallel ? 2 : 0; row < 3; row++) {
      const axis = lens.axes[row];
      const turned = axis[0] * normal[0] + axis[1] * normal[1] + axis[2] * normal[2];
      towards += lens.isParallel ? turned : turned * seen[corner * 3 + row];
    }
    return towards < 0;
  }

  private project(count: number, x: number, y: number, depth: number): number {
    const { width, height, focal, isParallel } = this.lens;
    const shrink = isParallel ? 1 : 1 / depth;
    this.outline[count * 3] = width / 2 - 0.5 + x * focal * shrink;
    this.outline[count * 3 + 1] = height / 2 - 0.5 + y * focal * shrink;
    this.outline[count * 3 + 2] = isParallel ? -depth : shrink;
    return count + 1;
  }

  /** Cuts off what is behind the near plane, and projects the rest. Returns the number of corners. */
  private clip(loop: number[]): number {
    const { seen } = this;
    const near = this.lens.isParallel ? -Infinity : NEAR_PLANE;
    let count = 0;
    for (let index = 0, from = loop[loop.length - 1] * 3; index < loop.length; index++) {
      const to = loop[index] * 3;
      if (seen[from + 2] < near !== seen[to + 2] < near) {
        const share = (near - seen[from + 2]) / (seen[to + 2] - seen[from + 2]);
        const x = seen[from] + (seen[to] - seen[from]) * share;
        count = this.project(count, x, seen[from + 1] + (seen[to + 1] - seen[from + 1]) * share, near);
      }
      if (seen[to + 2] >= near) count = this.project(count, seen[to], seen[to + 1], seen[to + 2]);
      from = to;
    }
    return count;
  }

  private fill(loop: number[]): void {
    const end = this.clip(loop) * 3;
    const { outline, lens } = this;
    let top = Infinity;
    let bottom = -Infinity;
    // The plane through the corners, by Newell's method.
    let planeX = 0;
    let planeY = 0;
    let area = 0;
    for (let to = 0, from = end - 3; to < end; from = to, to += 3) {
      top = Math.min(top, outline[to + 1]);
      bottom = Math.max(bottom, outline[to + 1]);
      planeX += (outline[from + 1] - outline[to + 1]) * (outline[from + 2] + outline[to + 2]);
      planeY += (outline[from + 2] - outline[to + 2]) * (outline[from] + outline[to]);
      area += (outline[from] - outline[to]) * (outline[from + 1] + outline[to + 1]);
    }
    if (!(Math.abs(area) > 1e-6)) return;
    this.face++;
    const slopeX = -planeX / area;
    const slopeY = -planeY / area;
    const lastRow = Math.max(0, Math.min(lens.height, Math.ceil(bottom))) | 0;
    for (let y = Math.min(lastRow, Math.max(0, Math.ceil(top))) | 0; y < lastRow; y++) {
      let left = lens.width;
      let right = 0;
      for (let to = 0, from = end - 3; to < end; from = to, to += 3) {
        if (outline[from + 1] <= y === outline[to + 1] <= y) continue;
        const share = (y - outline[from + 1]) / (outline[to + 1] - outline[from + 1]);
        const x = outline[from] + share * (outline[to] - outline[from]);
        if (x < left) left = x;
        if (x > right) right = x;
      }
      const fromX = Math.max(0, Math.ceil(left)) | 0;
      const toX = Math.min(lens.width, Math.ceil(right)) | 0;
      if (fromX >= toX) continue;
      this.paint(y, fromX, toX, outline[2] + (fromX - outline[0]) * slopeX + (y - outline[1]) * slopeY, slopeX);
    }
  }
}
