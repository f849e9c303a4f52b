import type { Shape, Solid } from "../../geometry/solid.ts";
import { add, type Rotation, rotate, type Vector } from "../../geometry/vectors.ts";
import { childOfClass, type Item, isA, itemsUnder } from "../scene/item.ts";
import type { Properties } from "../scene/properties.ts";

/** How a surface looks. */
export interface Finish {
  color: number[];
  opacity: number;
  glows: boolean;
  /** How much its brightness varies from one spot to the next. */
  grain: number;
  /** It stands for a mesh that we lack, and is hatched. */
  isPlaceholder: boolean;
  item: Item;
  /** Absent for terrain. A ball here may be stretched. */
  solid?: Solid;
}

export type Figure = Finish & { solid: Solid };

const SMOOTH = new Set(["Plastic", "SmoothPlastic", "Neon", "Glass", "ForceField", "Metal", "Foil", "Ice"]);
const MESH_SHAPES: Record<string, Shape | undefined> = {
  Brick: "Block",
  Torso: "Block",
  Wedge: "Wedge",
  CornerWedge: "CornerWedge",
  Sphere: "Ball",
  Cylinder: "Cylinder",
  Head: "Cylinder",
};

export function frameOf(components: number[]): { centre: Vector; rotation: Rotation } {
  const row = (at: number): Vector => [components[at], components[at + 1], components[at + 2]];
  return { centre: row(0), rotation: [row(3), row(6), row(9)] };
}

function shapeOf(part: Item): Shape | undefined {
  if (isA(part, "Part")) return part.props.Shape as Shape;
  const { className } = part.kind;
  if (className === "WedgePart" || className === "CornerWedgePart") return className.slice(0, -4) as Shape;
  return className === "MeshPart" || part.kind.isA.PartOperation ? undefined : "Block";
}

/** The solid that a part is drawn as. With no shape, it is the box of a mesh that we lack. */
function formOf(part: Item<Properties<"BasePart">>): { solid: Solid; isKnown: boolean } {
  let { centre, rotation } = frameOf(part.props.CFrame);
  let half = part.props.Size.map((side) => side / 2) as Vector;
  let shape = shapeOf(part);
  const mesh = shape && childOfClass(part, "DataModelMesh");
  if (mesh) {
    const { className } = mesh.kind;
    const type = isA(mesh, "SpecialMesh") ? mesh.props.MeshType : className === "BlockMesh" ? "Brick" : className;
    const standsUp = type === "Head" || type === "CylinderMesh";
    shape = standsUp ? "Cylinder" : MESH_SHAPES[type];
    centre = add(centre, rotate(rotation, mesh.props.Offset as Vector));
    if (shape) half = half.map((side, axis) => Math.abs(side * mesh.props.Scale[axis])) as Vector;
    if (standsUp) {
      rotation = rotation.map(([x, y, z]) => [y, -x, z]) as Rotation;
      half = [half[1], Math.min(half[0], half[2]), Math.min(half[0], half[2])];
    }
  } else if (shape === "Ball") half.fill(Math.min(...half));
  else if (shape === "Cylinder") half.fill(Math.min(half[1], half[2]), 1);
  return { solid: { shape: shape ?? "Block", centre, rotation, half }, isKnown: shape !== undefined };
}

/** The parts that can be seen at or under `root`. */
export function figuresUnder(root: Item): Figure[] {
  const figures: Figure[] = [];
  for (const item of itemsUnder(root, ({ kind }) => !kind.isA.ViewportFrame)) {
    if (!isA(item, "BasePart") || item.kind.isA.Terrain) continue;
    const { Color, Material, Transparency, LocalTransparencyModifier = 0 } = item.props;
    const most = Material === "ForceField" ? 0.35 : 1;
    const opacity = Math.min(most, (1 - Transparency) * (1 - LocalTransparencyModifier));
    if (!(opacity > 0.02)) continue;
    const { solid, isKnown } = formOf(item);
    if (!Number.isFinite(solid.centre[0] + solid.centre[1] + solid.centre[2])) continue;
    const [glows, grain] = [Material === "Neon", SMOOTH.has(Material) ? 0 : 0.07];
    figures.push({ item, solid, color: Color, opacity, glows, grain, isPlaceholder: !isKnown });
  }
  return figures;
}
