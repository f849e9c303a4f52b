// The host holds the voxels. After an edit, SmoothGrid holds the name of a version there, until the place is saved.
import * as changes from "../../luau/model/changes";
import { callWorld } from "../WorldRoot/world";

/** The value of SmoothGrid that the host has, which is false for the one from the file. */
let known: string | false | undefined;

/** Has the host catch up with an undo, or with the server. */
export function syncGrid(terrain: Node): void {
  const grid = (terrain.edits?.SmoothGrid as string | undefined) ?? false;
  if (grid === known) return;
  callWorld("useTerrain", grid === false ? undefined : grid, terrain.base);
  known = grid;
}

export function setGrid(terrain: Node, grid: string): void {
  // Reading the old value, as `store.set` does, would bring a whole file's voxels into the VM.
  changes.apply.property(terrain, "SmoothGrid", grid);
  // Studio derives this from the voxels, and must not find an outdated one.
  if (terrain.edits?.PhysicsGrid !== "") changes.apply.property(terrain, "PhysicsGrid", "");
}

export function editGrid(terrain: Node, edit: () => string | undefined): void {
  syncGrid(terrain);
  const version = edit();
  if (version === undefined) return;
  known = version;
  setGrid(terrain, version);
}

export function storeGridAsBytes(terrain: Node): void {
  const { edits } = terrain;
  if (!edits || (edits.SmoothGrid as string | undefined)?.sub(1, 7) !== "version") return;
  syncGrid(terrain);
  known = callWorld("terrainBytes");
  edits.SmoothGrid = known;
}
