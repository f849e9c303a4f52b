// Rays and shape casts, and what all queries share.

import * as kinds from "../../luau/datatypes/kinds";
import * as gaps from "../../luau/gaps";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { partsById, syncMirror } from "./mirror";
import { callWorld, numbersOf, rowOf, vectorOf } from "./world";

/** Roblox cuts a longer ray to this. */
const LONGEST_RAY = 15_000;
const LONGEST_CAST = 1024;

const newResult = kinds.define<RaycastResult>("RaycastResult", {
  text: ({ Instance, Position, Normal, Material }) =>
    `RaycastResult{${Instance.Name} @ ${Position}; normal = ${Normal}; material = ${Material.Name}}`,
});

export const idsOf = (objects: readonly Instance[]): number[] =>
  objects.mapFiltered((object) => tree.nodeOf(object as unknown)?.id);

export function filterOf(params: RaycastParams | OverlapParams | undefined): QueryFilter {
  if (!params) return { group: "Default" };
  const { ExcludeInstances, IncludeInstances } = params as {
    ExcludeInstances?: Instance[];
    IncludeInstances?: Instance[];
  };
  const [exclude, include] = [idsOf(ExcludeInstances ?? []), IncludeInstances ? [idsOf(IncludeInstances)] : []];
  const listed = idsOf(params.FilterDescendantsInstances);
  if (params.FilterType.Value === 1) include.push(listed);
  else for (const id of listed) exclude.push(id);
  const ignoresWater = rawget(params, "IgnoreWater") === true;
  return { exclude, include, group: params.CollisionGroup, onlyColliding: params.RespectCanCollide, ignoresWater };
}

/** Runs a query in the Workspace or a WorldModel. It gets the function that finds the part of an id. */
export function within<Result>(world: Node, query: (partOf: (id: number) => Node<BasePart>) => Result): Result {
  let parts = partsById;
  const partOf = (id: number): Node<BasePart> => {
    const part = parts.get(id) as Node<BasePart>;
    if (part.class.isA.TriangleMeshPart) gaps.approximate(`The shape of a ${part.class.name}`);
    return part;
  };
  if (world.class.isA.Workspace) {
    syncMirror();
    return query(partOf);
  }
  const own = tree.descendants(world).filter((node): node is Node<BasePart> => node.class.isA.BasePart === true);
  parts = new Map(own.map((part) => [part.id, part]));
  callWorld(
    "lookAmong",
    own.map((part) => rowOf(part)),
  );
  const [ok, result] = pcall(query, partOf);
  callWorld("lookAmong");
  return ok ? result : error(result, 0);
}

function cast(world: Node, way: Vector3, find: () => QueryHit | undefined): RaycastResult | undefined {
  return within(world, (partOf) => {
    const hit = find();
    if (!hit) return undefined;
    const part = partOf(hit.part);
    return newResult({
      Instance: part.object,
      Position: vectorOf(hit.point),
      Distance: way.mul(hit.fraction).Magnitude,
      Normal: vectorOf(hit.normal),
      Material: hit.material === undefined ? store.get(part, "Material") : Enum.Material[hit.material as "Air"],
    });
  });
}

export function castRay(
  world: Node,
  origin: Vector3,
  direction: Vector3,
  filter: QueryFilter,
): RaycastResult | undefined {
  const way = direction.Magnitude > LONGEST_RAY ? direction.Unit.mul(LONGEST_RAY) : direction;
  return cast(world, way, () => callWorld("raycast", numbersOf(origin), numbersOf(way), filter));
}

export function raycast(
  world: Node,
  origin: Vector3,
  direction: Vector3,
  params?: RaycastParams,
): RaycastResult | undefined {
  return castRay(world, origin, direction, filterOf(params));
}

export function castShape(
  world: Node,
  shape: QueryShape,
  way: Vector3,
  filter: QueryFilter,
): RaycastResult | undefined {
  if (!(way.Magnitude <= LONGEST_CAST))
    error(`Attempt to shapecast with distance ${way.Magnitude}. The maximum distance is ${LONGEST_CAST}.`, 0);
  return cast(world, way, () => callWorld("shapecast", shape, numbersOf(way), filter));
}
