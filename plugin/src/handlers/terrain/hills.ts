import { pace } from "../../pace";

export const VOXEL_STUDS = 4;
/** Hills are written this many studs a side at a time, so that Studio stays responsive. */
const TILE_STUDS = 64;
const OCTAVES = 3;
/** A hill is about this many times as wide as its box is high. */
const WIDTH_PER_HEIGHT = 3;

/** The ground's height at a point of the world, from 0 to 1. */
type Relief = (x: number, z: number) => number;

interface Box {
  min: Vector3;
  size: Vector3;
}

/** It depends on the place in the world, so boxes of one height and seed join without a seam. */
export function noiseHills(seed: number, height: number): Relief {
  const layer = (seed % 65_521) * 0.618 + 0.37;
  return (x, z) => {
    let sum = 0;
    for (const octave of $range(0, OCTAVES - 1)) {
      const frequency = 2 ** octave / (height * WIDTH_PER_HEIGHT);
      sum += math.noise(x * frequency, z * frequency, layer + octave * 17) / 2 ** octave;
    }
    return math.clamp(0.5 + sum * 0.55, 0, 1);
  };
}

/** Stretches the rows over the box, with their corners on its corners. */
export function heightMap(rows: number[][], { min, size }: Box): Relief {
  const between = (count: number, share: number, valueAt: (index: number) => number): number => {
    const place = math.clamp(share, 0, 1) * (count - 1);
    const [low, high] = [valueAt(math.floor(place)), valueAt(math.ceil(place))];
    return low + (high - low) * (place % 1);
  };
  return (x, z) =>
    between(rows.size(), (z - min.Z) / size.Z, (row) =>
      between(rows[row].size(), (x - min.X) / size.X, (column) => rows[row][column]),
    );
}

export function writeHills(
  terrain: Terrain,
  { min, max }: { min: Vector3; max: Vector3 },
  box: Box,
  material: Enum.Material,
  relief: Relief,
): void {
  const centres = (from: number, to: number): number[] => {
    const list: number[] = [];
    for (const edge of $range(from, to - 1, VOXEL_STUDS)) list.push(edge + VOXEL_STUDS / 2);
    return list;
  };
  const levels = centres(min.Y, max.Y);
  for (const left of $range(min.X, max.X - 1, TILE_STUDS)) {
    for (const front of $range(min.Z, max.Z - 1, TILE_STUDS)) {
      const far = new Vector3(left + TILE_STUDS, max.Y, front + TILE_STUDS).Min(max);
      const occupancies = centres(left, far.X).map((x) => {
        const heights = centres(front, far.Z).map((z) => box.min.Y + box.size.Y * relief(x, z));
        // The surface lies above a voxel's centre by as much as the voxel is full.
        return levels.map((y) => heights.map((height) => math.clamp((height - y) / VOXEL_STUDS, 0, 1)));
      });
      const materials = occupancies.map((slice) =>
        slice.map((row) => row.map((full) => (full > 0 ? material : Enum.Material.Air))),
      );
      terrain.WriteVoxels(new Region3(new Vector3(left, min.Y, front), far), VOXEL_STUDS, materials, occupancies);
      pace();
    }
  }
}
