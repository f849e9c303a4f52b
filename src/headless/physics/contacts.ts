import type Jolt from "jolt-physics/wasm";
import { add, cross, subtract, type Vector } from "../../geometry/vectors.ts";
import { elasticityBetween, frictionBetween } from "../space/materials.ts";
import type { Part } from "../space/part.ts";
import { vectorOf } from "./jolt.ts";
import type { Simulation } from "./simulation.ts";

const isConveyor = ({ velocity, spin }: Part): boolean => velocity.some(Boolean) || spin.some(Boolean);

/** How fast the surface of a part that stays in place runs at a point. */
export const beltVelocity = (part: Part, point: Vector): Vector =>
  add(part.velocity, cross(part.spin, subtract(point, part.solid.centre)));

/** Makes Jolt follow Roblox's rules for which parts collide, and with what friction and bounce. */
export function listenToContacts(simulation: Simulation): void {
  const { solver, space, scenery } = simulation;
  const { jolt } = solver;
  const partAt = (body: Jolt.Body, piece: Jolt.SubShapeID): Part => {
    const assembly = simulation.byBody.get(body);
    if (!assembly) return scenery.parts.get(body) as Part;
    if (assembly.parts.size === 1) return assembly.root;
    return space.parts.get(body.GetShape().GetSubShapeUserData(piece)) ?? assembly.root;
  };

  function onContact(first: number, second: number, manifoldAddress: number, settingsAddress: number): void {
    const bodies = [jolt.wrapPointer(first, jolt.Body), jolt.wrapPointer(second, jolt.Body)];
    const manifold = jolt.wrapPointer(manifoldAddress, jolt.ContactManifold);
    const settings = jolt.wrapPointer(settingsAddress, jolt.ContactSettings);
    const [a, b] = [partAt(bodies[0], manifold.mSubShapeID1), partAt(bodies[1], manifold.mSubShapeID2)];
    const [moving, other] = bodies.map((body) => simulation.byBody.get(body));
    // A humanoid's legs carry it, so its body slides along whatever it brushes.
    const slides = moving?.isUpright || other?.isUpright;
    settings.mCombinedFriction = slides ? 0 : frictionBetween(a.physique, b.physique);
    settings.mCombinedRestitution = slides ? 0 : elasticityBetween(a.physique, b.physique);
    simulation.noteContact(a, b);
    // Jolt puts the static body second.
    if (!other && isConveyor(b)) {
      const point = vectorOf(manifold.GetWorldSpaceContactPointOn2(0));
      settings.mRelativeLinearSurfaceVelocity = solver.vector(beltVelocity(b, point));
    }
  }

  const listener = new jolt.ContactListenerJS();
  listener.OnContactValidate = (first, second, _offset, resultAddress) => {
    if (simulation.doesAllCollide) return jolt.ValidateResult_AcceptAllContactsForThisBodyPair;
    const result = jolt.wrapPointer(resultAddress, jolt.CollideShapeResult);
    const a = partAt(jolt.wrapPointer(first, jolt.Body), result.mSubShapeID1);
    const b = partAt(jolt.wrapPointer(second, jolt.Body), result.mSubShapeID2);
    return simulation.collides(a, b) ? jolt.ValidateResult_AcceptContact : jolt.ValidateResult_RejectContact;
  };
  listener.OnContactAdded = onContact;
  listener.OnContactPersisted = onContact;
  listener.OnContactRemoved = () => {};
  solver.system.SetContactListener(listener);
}
