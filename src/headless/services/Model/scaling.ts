import * as kinds from "../../luau/datatypes/kinds";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { getPivot, isPart } from "../PVInstance";

const { get, set } = store;

/** Lengths that scale with a model, by the class that has them. */
const SCALED = new Map<ClassName, (keyof PropertyTypes)[]>([
  ["BasePart", ["Size", "PivotOffset"]],
  ["Attachment", ["CFrame"]],
  ["JointInstance", ["C0", "C1"]],
  ["DataModelMesh", ["Offset"]],
  ["Humanoid", ["HipHeight"]],
  ["PointLight", ["Range"]],
  ["SpotLight", ["Range"]],
  ["SurfaceLight", ["Range"]],
  ["RopeConstraint", ["Length"]],
  ["RodConstraint", ["Length"]],
  ["Beam", ["Width0", "Width1"]],
  ["Sound", ["RollOffMinDistance", "RollOffMaxDistance"]],
]);

export function scaleTo(model: Node<Model>, scale: number): void {
  if (!(scale > 0)) error("Scale factor must be greater than zero", 0);
  const nodes = tree.descendants(model, true);
  for (const node of nodes) {
    const { isA, name } = node.class;
    if (isA.ParticleEmitter || isA.BodyMover || (isA.Constraint && !isA.RopeConstraint && !isA.RodConstraint)) {
      kinds.needsStudio(`Scaling a model that holds a ${name}`);
    }
  }
  const ratio = scale / scaleOf(model);
  const centre = getPivot(model).Position;
  const moved = (frame: CFrame, origin: Vector3): CFrame => frame.add(frame.Position.sub(origin).mul(ratio - 1));
  for (const node of nodes) {
    const { isA } = node.class;
    const object = node.object as unknown as Record<string, CFrame | number>;
    for (const [className, names] of SCALED) {
      if (!isA[className] || isA.Terrain) continue;
      for (const name of names) {
        const value = object[name];
        object[name] = typeIs(value, "CFrame") ? moved(value, Vector3.zero) : value * ratio;
      }
    }
    if (isA.Model) {
      const pivot = get(node, "WorldPivotData");
      set(node, "Scale", kinds.float(scaleOf(node) * ratio));
      set(node, "WorldPivotData", pivot && moved(pivot, centre));
    } else if (tree.isA(node, "SpecialMesh")) {
      if (get(node, "MeshType") === Enum.MeshType.FileMesh) set(node, "Scale", get(node, "Scale").mul(ratio));
    } else if (isPart(node)) set(node, "CFrame", moved(get(node, "CFrame"), centre));
  }
}

export function scaleOf(model: Node): number {
  return get(model, "Scale") as number;
}
