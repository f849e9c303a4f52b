// https://create.roblox.com/docs/reference/engine/classes/Terrain
import * as store from "../../luau/model/store";
import { define } from "../define";
import { ballAt, blockAt } from "../WorldRoot/overlaps";
import { callWorld, componentsOf, numbersOf } from "../WorldRoot/world";
import { editGrid, setGrid, storeGridAsBytes, syncGrid } from "./grid";
import { cornersOf, numberOf, readChannels, readVoxels, VOXEL_STUDS, writeChannels, writeVoxels } from "./voxels";

const EMPTY_GRID = string.char(1, 5);
const FARTHEST_CELL = 32_000;
/** The shapes' cylinders lie on X, and those of terrain stand on Y. */
const STANDING = CFrame.Angles(0, 0, math.pi / 2);
/** Air and water have no colour here. */
const FIRST_COLOURED = 2;

function fill(terrain: Node, shape: QueryShape, material: Enum.Material): void {
  const number = numberOf(material);
  editGrid(terrain, () => callWorld("fillTerrain", shape, number));
}

function colourOffset(material: Enum.Material): number {
  return numberOf(material) < FIRST_COLOURED
    ? error(`Unsupported terrain material ${material}`, 0)
    : numberOf(material) * 3;
}

const cellOf = (_: unknown, position: Vector3): Vector3 => position.div(VOXEL_STUDS).Floor();
const cellsOf = ({ X, Y, Z }: Vector3int16, more = 0): number[] => [X + more, Y + more, Z + more];

/** A point on a face between two cells belongs to either. This gives the one that is empty, or the one that is not. */
function cellPreferring(isSolid: boolean): (terrain: Node, position: Vector3) => Vector3 {
  return (terrain, position) => {
    syncGrid(terrain);
    const nudges = [Vector3.zero, Vector3.xAxis, Vector3.yAxis, Vector3.zAxis].map((axis) => axis.mul(0.01));
    const cells = [...nudges.map((by) => position.add(by)), ...nudges.map((by) => position.sub(by))].map((each) =>
      cellOf(terrain, each),
    );
    const suits = (cell: Vector3): boolean =>
      callWorld("readVoxels", [...numbersOf(cell), ...numbersOf(cell.add(Vector3.one))]).solid[0] > 0 === isSolid;
    return cells.find(suits) ?? cells[0];
  };
}

define("Terrain", {
  modelled: {
    FillBall: (terrain, centre, radius, material) => fill(terrain, ballAt(centre, radius), material),
    FillBlock: (terrain, frame, size, material) => fill(terrain, blockAt(frame, size), material),
    FillWedge: (terrain, frame, size, material) =>
      fill(terrain, ["Wedge", componentsOf(frame), numbersOf(size)], material),
    FillCylinder: (terrain, frame, height, radius, material) =>
      fill(terrain, ["Cylinder", componentsOf(frame.mul(STANDING)), [height, 2 * radius, 2 * radius]], material),
    FillRegion: (terrain, region, resolution, material) => {
      if (resolution !== VOXEL_STUDS) error("Resolution has to be 4", 0);
      fill(terrain, blockAt(region.CFrame, region.Size), material);
    },
    ReplaceMaterial: (terrain, region, resolution, from, to) =>
      editGrid(terrain, () =>
        callWorld(
          "replaceTerrain",
          cornersOf(region.ExpandToGrid(VOXEL_STUDS), resolution),
          numberOf(from),
          numberOf(to),
        ),
      ),
    Clear: (terrain) => {
      syncGrid(terrain);
      if (callWorld("terrainBytes") !== EMPTY_GRID) setGrid(terrain, EMPTY_GRID);
    },

    ReadVoxels: (terrain, region, resolution) => readVoxels(terrain, cornersOf(region, resolution)),
    ReadVoxelChannels: (terrain, region, resolution, names) =>
      readChannels(terrain, cornersOf(region, resolution), names as string[]),
    WriteVoxels: (terrain, region, resolution, materials, occupancies) =>
      writeVoxels(terrain, cornersOf(region, resolution), materials, occupancies),
    WriteVoxelChannels: (terrain, region, resolution, channels) =>
      writeChannels(terrain, cornersOf(region, resolution), channels),
    CopyRegion: (terrain, { Min, Max }) => {
      syncGrid(terrain);
      const grid = callWorld("copyTerrain", [...cellsOf(Min), ...cellsOf(Max, 1)]);
      return store.create("TerrainRegion", undefined, { SmoothGrid: grid, ExtentsMin: Min, ExtentsMax: Max }).object;
    },
    PasteRegion: (terrain, copy, corner, pastesAir) => {
      const from = [...cellsOf(store.get(copy, "ExtentsMin")), ...cellsOf(store.get(copy, "ExtentsMax"), 1)];
      editGrid(terrain, () =>
        callWorld("pasteTerrain", store.get(copy, "SmoothGrid"), from, cellsOf(corner), pastesAir),
      );
    },
    CountCells: (terrain) => {
      syncGrid(terrain);
      return callWorld("countVoxels");
    },

    GetMaterialColor: (terrain, material) => {
      const at = colourOffset(material);
      const [red, green, blue] = store.get(terrain, "MaterialColors").byte(at + 1, at + 3);
      return Color3.fromRGB(red, green, blue);
    },
    SetMaterialColor: (terrain, material, { R, G, B }) => {
      const [colours, at] = [store.get(terrain, "MaterialColors"), colourOffset(material)];
      const bytes = [R, G, B].map((channel) => string.char(math.round(math.clamp(channel, 0, 1) * 255)));
      store.set(terrain, "MaterialColors", colours.sub(1, at) + bytes.join("") + colours.sub(at + 4));
    },

    MaxExtents: {
      get: () =>
        new Region3int16(
          new Vector3int16(-FARTHEST_CELL, -FARTHEST_CELL, -FARTHEST_CELL),
          new Vector3int16(FARTHEST_CELL, FARTHEST_CELL, FARTHEST_CELL),
        ),
    },
    IsSmooth: { get: () => true },
    WorldToCell: cellOf,
    WorldToCellPreferEmpty: cellPreferring(false),
    WorldToCellPreferSolid: cellPreferring(true),
    CellCornerToWorld: (_, x, y, z) => new Vector3(x, y, z).mul(VOXEL_STUDS),
    CellCenterToWorld: (_, x, y, z) => new Vector3(x + 0.5, y + 0.5, z + 0.5).mul(VOXEL_STUDS),
  },
  beforeSave: storeGridAsBytes,
});
