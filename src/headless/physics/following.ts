import { arePosesClose, componentsOf, toWorld } from "../../geometry/poses.ts";
import { subtract, type Vector } from "../../geometry/vectors.ts";
import type { Space } from "../space/space.ts";
import type { Assembly } from "./assembly.ts";

/** Moves the parts to where their body is, and reports them. Returns the way back to where they were. */
export function follow(assembly: Assembly, space: Space, poses: number[], fallen: number[]): Vector {
  const { root, pose, velocity, spin } = assembly;
  const whence = subtract(root.solid.centre, pose.centre);
  const isStill = [...subtract(velocity, root.velocity), ...subtract(spin, root.spin)].every(
    (each) => Math.abs(each) < 1e-4,
  );
  if (isStill && arePosesClose(pose, root.solid, 1e-6)) return whence;
  poses.push(assembly.parts.size, ...velocity, ...spin);
  for (const [part, offset] of assembly.offsets) {
    space.move(part, part === root ? pose : toWorld(pose, offset));
    [part.velocity, part.spin] = [velocity, spin];
    poses.push(part.id, ...componentsOf(part.solid));
    if (part.solid.centre[1] < space.settings.destroyHeight) fallen.push(part.id);
  }
  return whence;
}
