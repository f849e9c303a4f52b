import { scale } from "../../geometry/vectors.ts";
import { volumeOf } from "../space/mass.ts";
import type { Space } from "../space/space.ts";
import type { Assembly } from "./assembly.ts";
import { FRAME, type Solver } from "./jolt.ts";

/** The share of its speed that water takes from an assembly in each second. */
const WATER_DRAG = 3;

/** Lifts each part by the weight of the water that it displaces. */
export function float(assembly: Assembly, solver: Solver, space: Space): void {
  let wettest = 0;
  for (const { solid, box } of assembly.parts) {
    const height = Math.min(box.max[1] - box.min[1], 4);
    const share = Math.min(1, space.ground.depthAt(solid.centre) / height + 0.5);
    if (!(share > 0)) continue;
    wettest = Math.max(wettest, share);
    assembly.body?.AddForce(
      solver.vector([0, volumeOf(solid) * share * space.settings.gravity, 0]),
      solver.point(solid.centre),
    );
  }
  const kept = 1 - WATER_DRAG * FRAME;
  if (wettest > 0) assembly.setVelocities(scale(assembly.velocity, kept), scale(assembly.spin, kept));
}
