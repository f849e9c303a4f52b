// Velocities, impulses and mass.
import * as store from "../../luau/model/store";
import session from "../../luau/session";
import { assemblyOf, isGrounded } from "../JointInstance/assemblies";
import { whereSimulated } from "../Workspace/ownership";
import { isInWorkspace } from "../WorldRoot/presence";
import { callWorld, numbersOf, rowOf, vectorOf } from "../WorldRoot/world";

/** The impulses for the next frame. */
export const impulses: Parameters<WorldCalls["push"]>[] = [];

export const push = whereSimulated("push", (part: Node, impulse: Vector3, angularImpulse: Vector3, at?: Vector3) => {
  if (session.role === "edit" || !isInWorkspace(part) || isGrounded(part)) return;
  impulses.push([part.id, numbersOf(impulse), numbersOf(angularImpulse), at && numbersOf(at)]);
});

/** A loose assembly has one velocity. An anchored part keeps its own, which makes it a conveyor. */
export function velocityNamed(name: "Velocity" | "RotVelocity"): PropertySpec<Instance, Vector3> {
  return {
    from: [name],
    get: (part) => store.get(part, name) as Vector3,
    set: (part, velocity) => {
      for (const each of isGrounded(part) ? [part] : assemblyOf(part).parts) store.set(each, name, velocity);
    },
  };
}

export const ownMass = (part: Node): number[] => callWorld("massOf", [rowOf(part)]);

export function assemblyMass(part: Node): number[] {
  const { root, parts } = assemblyOf(part);
  return callWorld(
    "massOf",
    parts.map((each) => rowOf(each, root)),
  );
}

export function centreOfAssembly(part: Node): Vector3 {
  return isGrounded(part) ? vectorOf(ownMass(assemblyOf(part).root), 1) : vectorOf(assemblyMass(part), 1);
}
