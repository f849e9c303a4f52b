import type { Solid } from "../geometry/solid.ts";
import type { Vector } from "../geometry/vectors.ts";
import type { Camera } from "./camera.ts";
import { CURVED, type Face, MESHES, SMALL_CYLINDER } from "./meshes.ts";

/** Receives a run of pixels in one row, with the depth of the first and its change per pixel. */
export type Painter = (y: number, fromX: number, toX: number, depth: number, slope: number, surface: number) => void;

const SMALL_RADIUS_PIXELS = 6;
const MOST_CORNERS = MESHES.Cylinder.corners.length / 3;
const cornerX = new Float64Array(MOST_CORNERS);
const cornerY = new Float64Array(MOST_CORNERS);
const cornerDepth = new Float64Array(MOST_CORNERS);
/** Row by row, what takes the mesh being drawn to the screen, and what takes its normals there. */
const stretch = new Float64Array(9);
const tilt = new Float64Array(9);

/** Row `row` of a 3 by 3 matrix, times the vector that starts at `at`. */
function times(matrix: Float64Array, row: number, vectors: Float64Array, at: number): number {
  return matrix[row * 3] * vectors[at] + matrix[row * 3 + 1] * vectors[at + 1] + matrix[row * 3 + 2] * vectors[at + 2];
}

/** Hands the side of a solid that faces the camera to `paint`. */
export function rasterize(solid: Solid, camera: Camera, paint: Painter): void {
  const centre = camera.toScreen(solid.centre);
  const { shape, half, rotation } = solid;
  if (shape === "Ball") {
    rasterizeBall(centre, half[0] * camera.zoom, camera, paint);
    return;
  }
  for (let row = 0; row < 3; row++) {
    const axis = camera.axes[row];
    for (let column = 0; column < 3; column++) {
      const turn = axis[0] * rotation[0][column] + axis[1] * rotation[1][column] + axis[2] * rotation[2][column];
      stretch[row * 3 + column] = turn * half[column] * camera.zoom;
      tilt[row * 3 + column] = turn / half[column];
    }
  }
  const isSmallCylinder = shape === "Cylinder" && half[1] * camera.zoom < SMALL_RADIUS_PIXELS;
  const { corners, faces } = isSmallCylinder ? SMALL_CYLINDER : MESHES[shape];
  for (let index = 0; index * 3 < corners.length; index++) {
    cornerX[index] = centre[0] + times(stretch, 0, corners, index * 3);
    cornerY[index] = centre[1] + times(stretch, 1, corners, index * 3);
    cornerDepth[index] = centre[2] + times(stretch, 2, corners, index * 3);
  }
  for (const face of faces) {
    if (times(tilt, 2, face.normal, 0) < -1e-9) rasterizeFace(face, camera, paint);
  }
}

function rasterizeFace({ loop, normal, surface }: Face, { width, height }: Camera, paint: Painter): void {
  let top = Infinity;
  let bottom = -Infinity;
  for (const corner of loop) {
    top = Math.min(top, cornerY[corner]);
    bottom = Math.max(bottom, cornerY[corner]);
  }
  const slopeX = -times(tilt, 0, normal, 0) / times(tilt, 2, normal, 0);
  const slopeY = -times(tilt, 1, normal, 0) / times(tilt, 2, normal, 0);
  const first = loop[0];
  const lastRow = Math.min(height, Math.ceil(bottom)) | 0;
  for (let y = Math.max(0, Math.ceil(top)) | 0; y < lastRow; y++) {
    let left = Infinity;
    let right = -Infinity;
    let from = loop[loop.length - 1];
    for (let index = 0; index < loop.length; index++) {
      const to = loop[index];
      if (cornerY[from] <= y !== cornerY[to] <= y) {
        const x = cornerX[from] + ((y - cornerY[from]) / (cornerY[to] - cornerY[from])) * (cornerX[to] - cornerX[from]);
        left = Math.min(left, x);
        right = Math.max(right, x);
      }
      from = to;
    }
    const fromX = Math.max(0, Math.ceil(left)) | 0;
    const toX = Math.min(width, Math.ceil(right)) | 0;
    if (fromX >= toX) continue;
    const depth = cornerDepth[first] + (fromX - cornerX[first]) * slopeX + (y - cornerY[first]) * slopeY;
    paint(y, fromX, toX, depth, slopeX, surface);
  }
}

function rasterizeBall(centre: Vector, radius: number, { width, height }: Camera, paint: Painter): void {
  const lastRow = Math.min(height, Math.ceil(centre[1] + radius));
  for (let y = Math.max(0, Math.ceil(centre[1] - radius)); y < lastRow; y++) {
    const rowSquared = Math.max(0, radius * radius - (y - centre[1]) ** 2);
    const reach = Math.sqrt(rowSquared);
    const toX = Math.min(width, Math.ceil(centre[0] + reach));
    for (let x = Math.max(0, Math.ceil(centre[0] - reach)); x < toX; x++) {
      paint(y, x, x + 1, centre[2] - Math.sqrt(Math.max(0, rowSquared - (x - centre[0]) ** 2)), 0, CURVED);
    }
  }
}
