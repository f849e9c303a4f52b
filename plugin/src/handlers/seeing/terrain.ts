import { pace } from "../../pace";

const [VOXEL_STUDS, CHUNK_EDGE] = [4, 32];
const CHUNK_STUDS = VOXEL_STUDS * CHUNK_EDGE;
/** Chunks on each side of the middle one. A plugin reads voxels one by one, so only those near the camera are drawn. */
const [REACH, HEIGHT_REACH] = [2, 1];

/** A material's name, an occupancy and a count, again and again, with Z changing fastest and X slowest. */
function runsIn(terrain: Terrain, chunk: Vector3): (string | number)[] {
  const low = chunk.mul(CHUNK_STUDS);
  const [materials, occupancies] = terrain.ReadVoxels(
    new Region3(low, low.add(Vector3.one.mul(CHUNK_STUDS))),
    VOXEL_STUDS,
  );
  const runs: (string | number)[] = [];
  let [material, occupancy, count] = [materials[0][0][0], occupancies[0][0][0], 0];
  for (let x = 0; x < CHUNK_EDGE; x++) {
    for (let y = 0; y < CHUNK_EDGE; y++) {
      const [row, shares] = [materials[x][y], occupancies[x][y]];
      for (let z = 0; z < CHUNK_EDGE; z++, count++) {
        if (row[z] === material && shares[z] === occupancy) continue;
        runs.push(material.Name, occupancy, count);
        [material, occupancy, count] = [row[z], shares[z], 0];
      }
    }
    pace();
  }
  runs.push(material.Name, occupancy, count);
  return runs;
}

/** A picture without the terrain is better than none, so a refusal here is passed over. */
export function terrainValues(terrain: Terrain, camera: Camera): Record<string, unknown> {
  const [isRead, sample] = pcall(() => (terrain.CountCells() > 0 ? sampleOf(terrain, camera) : undefined));
  return isRead ? { sample } : {};
}

function sampleOf(terrain: Terrain, camera: Camera): object {
  const middle = camera.CFrame.Position.div(CHUNK_STUDS).add(camera.CFrame.LookVector).Floor();
  const chunks: defined[] = [];
  for (let x = -REACH; x <= REACH; x++) {
    for (let y = -HEIGHT_REACH; y <= HEIGHT_REACH; y++) {
      for (let z = -REACH; z <= REACH; z++) {
        const chunk = middle.add(new Vector3(x, y, z));
        chunks.push({ place: [chunk.X, chunk.Y, chunk.Z], runs: runsIn(terrain, chunk) });
      }
    }
  }
  const colors: Record<string, number[]> = {};
  for (const material of Enum.Material.GetEnumItems()) {
    const [isTerrain, color] = pcall(() => terrain.GetMaterialColor(material));
    if (isTerrain) colors[material.Name] = [color.R, color.G, color.B];
  }
  return { chunks, colors };
}
