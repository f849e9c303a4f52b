// Terrain's voxels as the nested lists that scripts use.
import * as kinds from "../../luau/datatypes/kinds";
import { callWorld, numbersOf } from "../WorldRoot/world";
import { editGrid, syncGrid } from "./grid";

export const VOXEL_STUDS = 4;
const MOST_VOXELS = 4_194_304;
const AIR = 0;
const WATER = 1;

type Cube<Value> = Value[][][];

export const MATERIALS = callWorld("terrainMaterials").map((name) => Enum.Material[name as "Air"] as Enum.Material);
const NUMBERS = new Map(MATERIALS.map((material, number) => [material, number]));

export function numberOf(material: unknown): number {
  return NUMBERS.get(material as Enum.Material) ?? error(`Unsupported terrain material ${material}`, 0);
}

/** The least and the greatest corner, in voxels. */
export function cornersOf(region: Region3, resolution: number): number[] {
  if (resolution !== VOXEL_STUDS) error("Resolution has to be 4", 0);
  const [centre, half] = [region.CFrame.Position, region.Size.div(2)];
  const corners = [...numbersOf(centre.sub(half)), ...numbersOf(centre.add(half))].map((each) => each / VOXEL_STUDS);
  if (corners.some((each) => each % 1 !== 0))
    error("Region has to be aligned to the grid (use Region3:ExpandToGrid)", 0);
  if (math.min(half.X, half.Y, half.Z) <= 0) error("Region cannot be empty", 0);
  if ((region.Size.X * region.Size.Y * region.Size.Z) / VOXEL_STUDS ** 3 > MOST_VOXELS) error("Region is too large", 0);
  return corners;
}

const sizeOf = (corners: number[]): number[] => [0, 1, 2].map((axis) => corners[axis + 3] - corners[axis]);
/** A large region crosses one slice at a time, so that it is never all here twice. */
const sliceOf = (corners: number[], x: number): number[] => [
  corners[0] + x,
  corners[1],
  corners[2],
  corners[0] + x + 1,
  corners[4],
  corners[5],
];

type Reader = (channels: VoxelChannels, at: number) => defined;

function read(terrain: Node, corners: number[], readers: Reader[]): Cube<defined>[] {
  syncGrid(terrain);
  const [width, height, depth] = sizeOf(corners);
  const cubes = readers.map((): Cube<defined> => []);
  for (const x of $range(0, width - 1)) {
    const channels = callWorld("readVoxels", sliceOf(corners, x));
    readers.forEach((reader, index) => {
      const slice: defined[][] = [];
      for (const y of $range(0, height - 1)) {
        const row = table.create<defined>(depth);
        for (const z of $range(0, depth - 1)) row[z] = reader(channels, y * depth + z);
        slice.push(row);
      }
      cubes[index].push(slice);
    });
  }
  return cubes;
}

function withSize<Value extends object>(value: Value, corners: number[]): Value {
  const [x, y, z] = sizeOf(corners);
  (value as { Size?: Vector3 }).Size = new Vector3(x, y, z);
  return value;
}

export function readVoxels(terrain: Node, corners: number[]): LuaTuple<[Cube<defined>, Cube<defined>]> {
  const [materials, occupancies] = read(terrain, corners, [
    ({ materials: numbers, water }, at) => MATERIALS[numbers[at] === AIR && water[at] > 0 ? WATER : numbers[at]],
    ({ solid, water }, at) => (solid[at] > 0 ? solid[at] : water[at]),
  ]);
  return $tuple(withSize(materials, corners), withSize(occupancies, corners));
}

const CHANNELS: Record<string, Reader | undefined> = {
  SolidMaterial: ({ materials }, at) => MATERIALS[materials[at]],
  SolidOccupancy: ({ solid }, at) => solid[at],
  LiquidOccupancy: ({ water }, at) => water[at],
};

export function readChannels(terrain: Node, corners: number[], names: string[]): Record<string, unknown> {
  const cubes = read(
    terrain,
    corners,
    names.map((name) => CHANNELS[name] ?? error(`Unknown channel id ${name}`, 0)),
  );
  const channels: Record<string, unknown> = {};
  names.forEach((name, index) => {
    channels[name] = cubes[index];
  });
  return withSize(channels, corners);
}

function flattened(cube: unknown, corners: number[], convert: (value: unknown) => number): number[] {
  const flat: number[] = [];
  const [width, height, depth] = sizeOf(corners);
  const sized = (list: unknown, size: number): defined[] =>
    typeIs(list, "table") && (list as defined[]).size() === size
      ? (list as defined[])
      : error(`Bad voxel array: ${size} elements expected`, 0);
  for (const slice of sized(cube, width)) {
    for (const row of sized(slice, height)) for (const value of sized(row, depth)) flat.push(convert(value));
  }
  return flat;
}

const occupancyOf = (value: unknown): number => math.clamp(kinds.expect(value, "number"), 0, 1);

export function writeVoxels(terrain: Node, corners: number[], materials: unknown, occupancies: unknown): void {
  const channels = {
    materials: flattened(materials, corners, numberOf),
    solid: flattened(occupancies, corners, occupancyOf),
    isWhole: true,
  };
  editGrid(terrain, () => callWorld("writeVoxels", corners, channels));
}

export function writeChannels(terrain: Node, corners: number[], given: Record<string, unknown>): void {
  for (const [name] of pairs(given)) if (!CHANNELS[name] && name !== "Size") error(`Unknown channel id ${name}`, 0);
  const channel = (name: string, convert: (value: unknown) => number): number[] | undefined =>
    given[name] === undefined ? undefined : flattened(given[name], corners, convert);
  const channels = {
    materials: channel("SolidMaterial", numberOf),
    solid: channel("SolidOccupancy", occupancyOf),
    water: channel("LiquidOccupancy", occupancyOf),
  };
  editGrid(terrain, () => callWorld("writeVoxels", corners, channels));
}
