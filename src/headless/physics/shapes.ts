// Jolt's shapes for parts and terrain. Each is returned with one reference, which the caller owns.
import type Jolt from "jolt-physics/wasm";
import { type Pose, toLocal } from "../../geometry/poses.ts";
import { farthest, type Solid } from "../../geometry/solid.ts";
import { compose, fromOrientation, subtract, type Vector } from "../../geometry/vectors.ts";
import type { Part } from "../space/part.ts";
import type { Face } from "../terrain/ground.ts";
import { type Solver, vectorOf } from "./jolt.ts";

/** Jolt's cylinders stand on Y, and Roblox's lie on X. */
const CYLINDER_TURN = fromOrientation([0, 0, 90]);
const UNTURNED = fromOrientation([0, 0, 0]);
const THINNEST = 0.01;

function owned(shape: Jolt.Shape): Jolt.Shape {
  shape.AddRef();
  return shape;
}

function created({ jolt }: Solver, settings: Jolt.ShapeSettings): Jolt.Shape {
  const result = settings.Create();
  const shape = owned(result.IsValid() ? result.Get() : new jolt.EmptyShape());
  result.Clear();
  jolt.destroy(settings);
  return shape;
}

function convexShape(solver: Solver, solid: Solid): Jolt.Shape {
  const { jolt } = solver;
  const half = solid.half.map((each) => Math.max(each, THINNEST)) as Vector;
  const rounding = Math.min(0.05, Math.min(...half) / 2);
  if (solid.shape === "Block") return owned(new jolt.BoxShape(solver.vector(half), rounding));
  if (solid.shape === "Ball") return owned(new jolt.SphereShape(half[0]));
  if (solid.shape === "Cylinder") return owned(new jolt.CylinderShape(half[0], half[1], rounding));
  const hull = new jolt.ConvexHullShapeSettings();
  const local: Solid = { shape: solid.shape, half, centre: [0, 0, 0], rotation: UNTURNED };
  for (let corner = 0; corner < 8; corner++) {
    const direction: Vector = [corner & 1 ? 1 : -1, corner & 2 ? 1e9 : -1e9, corner & 4 ? 1 : -1];
    hull.mPoints.push_back(solver.vector(farthest(local, direction)));
  }
  return created(solver, hull);
}

/** The parts as one shape in the space of `frame`. Each piece carries its part's id. */
export function shapeOfParts(solver: Solver, parts: Part[], frame: Pose, centreOfMass?: Vector): Jolt.Shape {
  const { jolt } = solver;
  const compound = new jolt.StaticCompoundShapeSettings();
  for (const { id, solid } of parts) {
    const piece = convexShape(solver, solid);
    const { centre, rotation } = toLocal(frame, solid);
    piece.SetUserData(id);
    const turned = solid.shape === "Cylinder" ? compose(rotation, CYLINDER_TURN) : rotation;
    compound.AddShapeShape(solver.vector(centre), solver.rotation(turned), piece, id);
    piece.Release();
  }
  const shape = created(solver, compound);
  if (!centreOfMass) return shape;
  const offset = subtract(centreOfMass, vectorOf(shape.GetCenterOfMass()));
  const balanced = owned(new jolt.OffsetCenterOfMassShape(shape, solver.vector(offset)));
  shape.Release();
  return balanced;
}

export function shapeOfFaces(solver: Solver, faces: Face[]): Jolt.Shape {
  const { jolt } = solver;
  const triangles = new jolt.TriangleList();
  for (const { corners } of faces) {
    const triangle = new jolt.Triangle(solver.vector(corners[0]), solver.vector(corners[1]), solver.vector(corners[2]));
    triangles.push_back(triangle);
    jolt.destroy(triangle);
  }
  const shape = created(solver, new jolt.MeshShapeSettings(triangles));
  jolt.destroy(triangles);
  return shape;
}
