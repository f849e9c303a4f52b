// Raycasts against blocks, wedges and balls. Where another shape may be in the way, only Studio can tell.
import * as kinds from "../../luau/datatypes/kinds";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";

const { get } = store;
/** Terrain's voxel data is this long when it has only its header. */
const EMPTY_TERRAIN_BYTES = 2;
const AXES = [Vector3.xAxis, Vector3.yAxis, Vector3.zAxis];

const newResult = kinds.define<RaycastResult>("RaycastResult", {});

/** The fraction of a ray at which it enters a shape, with the normal there. */
interface Entry {
  fraction: number;
  normal: Vector3;
}

function shapeOf(part: Node): string {
  if (part.class.isA.Part) return get(part as Node<Part>, "Shape").Name;
  return part.class.isA.WedgePart ? "Wedge" : part.class.isA.VehicleSeat ? "Block" : part.class.name;
}

function enterBall(origin: Vector3, direction: Vector3, half: Vector3): Entry | undefined {
  const radius = math.min(half.X, half.Y, half.Z);
  const [a, b] = [direction.Dot(direction), origin.Dot(direction)];
  const fraction = (-b - math.sqrt(b * b - a * (origin.Dot(origin) - radius * radius))) / a;
  return fraction >= 0 ? { fraction, normal: origin.add(direction.mul(fraction)).Unit } : undefined;
}

function enterBox(origin: Vector3, direction: Vector3, half: Vector3, isWedge: boolean): Entry | undefined {
  const planes = new Map<Vector3, number>();
  for (const axis of AXES) planes.set(axis, axis.Dot(half)).set(Vector3.zero.sub(axis), axis.Dot(half));
  if (isWedge) planes.set(new Vector3(0, half.Z, -half.Y).Unit, 0);
  const entry = { fraction: -math.huge, normal: Vector3.zero };
  let exit = math.huge;
  for (const [normal, offset] of planes) {
    const [speed, gap] = [normal.Dot(direction), offset - normal.Dot(origin)];
    if (speed === 0 && gap < 0) return undefined;
    if (speed > 0) exit = math.min(exit, gap / speed);
    else if (speed < 0 && gap / speed > entry.fraction) {
      entry.fraction = gap / speed;
      entry.normal = normal;
    }
  }
  return entry.fraction >= 0 && entry.fraction <= exit ? entry : undefined;
}

function isListed(part: Node, list: readonly Instance[]): boolean {
  return list.some((object) => object === part.object || tree.isInside(part, tree.nodeOf(object)));
}

function passes(part: Node, params: RaycastParams): boolean {
  const { ExcludeInstances, IncludeInstances } = params as {
    ExcludeInstances?: Instance[];
    IncludeInstances?: Instance[];
  };
  if (isListed(part, params.FilterDescendantsInstances) !== (params.FilterType.Value === 1)) return false;
  if (isListed(part, ExcludeInstances ?? []) || (IncludeInstances && !isListed(part, IncludeInstances))) return false;
  return get(part, "CanCollide") || (!params.RespectCanCollide && get(part, "CanQuery"));
}

export function raycast(
  world: Node,
  origin: Vector3,
  direction: Vector3,
  params = new RaycastParams(),
): RaycastResult | undefined {
  let nearest: (Entry & { part: Node<BasePart> }) | undefined;
  for (const part of tree.descendants(world)) {
    if (!tree.isA(part, "BasePart") || !passes(part, params)) continue;
    if (part.class.isA.Terrain) {
      if (get(part, "SmoothGrid").size() > EMPTY_TERRAIN_BYTES) kinds.needsStudio("A raycast against terrain");
      continue;
    }
    const [frame, shape, half] = [get(part, "CFrame"), shapeOf(part), get(part, "Size").div(2)];
    const [from, along] = [frame.PointToObjectSpace(origin), frame.VectorToObjectSpace(direction)];
    const entry = shape === "Ball" ? enterBall(from, along, half) : enterBox(from, along, half, shape === "Wedge");
    if (entry && entry.fraction <= (nearest?.fraction ?? 1)) {
      nearest = { fraction: entry.fraction, normal: frame.VectorToWorldSpace(entry.normal), part };
    }
  }
  if (!nearest) return undefined;
  const { part, fraction, normal } = nearest;
  if (!["Block", "Wedge", "Ball"].includes(shapeOf(part))) kinds.needsStudio(`A raycast against a ${shapeOf(part)}`);
  const travelled = direction.mul(fraction);
  return newResult({
    Instance: part.object,
    Position: origin.add(travelled),
    Distance: travelled.Magnitude,
    Normal: normal,
    Material: get(part, "Material"),
  });
}
