import { WORLD } from "../../geometry/poses.ts";
import { boxOf, type Shape, type Solid } from "../../geometry/solid.ts";
import { convexOf, gapBetween, hullOf } from "../../geometry/sweeps.ts";
import type { Vector } from "../../geometry/vectors.ts";
import { massOf } from "./mass.ts";
import { physiqueOf } from "./materials.ts";
import type { Records } from "./part.ts";
import { finitePose, finiteVector, partOf, solidAt } from "./part.ts";
import { type Accepts, type Hit, Space } from "./space.ts";

type QueryCalls = Pick<
  WorldCalls,
  "lookAmong" | "raycast" | "shapecast" | "overlap" | "closestPoint" | "massOf" | "materialPhysics"
>;

export function solidOfShape(shape: QueryShape, records: Records): Solid {
  if (shape.length !== 3) return partOf(shape, records).solid;
  return solidAt(shape[0] as Shape, finitePose(shape[1]), shape[2]);
}

function acceptsOf(space: Space, { exclude, include = [], group, onlyColliding, hitsAll }: QueryFilter): Accepts {
  const [excluded, included] = [new Set(exclude), include.map((ids) => new Set(ids))];
  return (part) =>
    (hitsAll || part.canCollide || (part.canQuery && !onlyColliding)) &&
    !part.lineage.some((id) => excluded.has(id)) &&
    included.every((ids) => part.lineage.some((id) => ids.has(id))) &&
    (group === undefined || space.groupsCollide(group, part.group));
}

function reported(hit: Hit | undefined): QueryHit | undefined {
  return hit && { ...hit, part: hit.part.id, material: hit.part.className === "Terrain" ? hit.material : undefined };
}

export function queryCalls(workspace: Space, records: Records): QueryCalls {
  let space = workspace;
  return {
    lookAmong: (rows) => {
      space = rows ? new Space() : workspace;
      for (const row of rows ?? []) space.put(partOf(row, records));
    },
    raycast: (origin, way, filter) =>
      reported(space.raycast(origin as Vector, finiteVector(way), acceptsOf(space, filter), !filter.ignoresWater)),
    shapecast: (shape, way, filter) =>
      reported(
        space.shapecast(
          solidOfShape(shape, records),
          finiteVector(way),
          acceptsOf(space, filter),
          !filter.ignoresWater,
        ),
      ),
    overlap: (shape, of, margin, filter) => {
      const given = solidOfShape(shape, records);
      const solid = { ...given, half: given.half.map((each) => Math.max(each + margin, 0)) as Vector };
      const [convex, accepts] = [convexOf(solid), acceptsOf(space, filter)];
      const found = space.near(boxOf(solid), 0, accepts).filter((part) => {
        const other: Solid = of === "bounds" ? { ...part.solid, shape: "Block" } : part.solid;
        return gapBetween(convex, convexOf(other)).distance <= 0;
      });
      const { terrain } = space;
      if (of === "terrain too" && terrain && accepts(terrain) && space.meetsTerrain(solid, 0)) found.push(terrain);
      return found.map(({ id }) => id).sort((a, b) => a - b);
    },
    closestPoint: (row, point) => {
      const gap = gapBetween(hullOf([point as Vector]), convexOf(partOf(row, records).solid));
      return gap.distance <= 0 ? point : gap.point;
    },
    massOf: (rows) => {
      const { mass, centre } = massOf(
        rows.map((row) => partOf(row, records)),
        WORLD,
      );
      return [mass, ...centre];
    },
    materialPhysics: physiqueOf,
  };
}
