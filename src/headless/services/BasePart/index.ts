// https://create.roblox.com/docs/reference/engine/classes/BasePart
import * as kinds from "../../luau/datatypes/kinds";
import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { define } from "../define";
import { frameView } from "../frame-views";
import { assemblyOf, isGrounded, isHolding, jointsOf, otherEnd } from "../JointInstance/assemblies";
import { breakJoints, moveAlone, moveWithAssembly } from "../JointInstance/moving";
import { makeJoints } from "../JointInstance/surfaces";
import { groupsCollide } from "../PhysicsService/groups";
import { overlapping, SLIGHTEST_OVERLAP } from "../WorldRoot/overlaps";
import { isInWorkspace } from "../WorldRoot/presence";
import { callWorld, numbersOf, rowOf, vectorOf } from "../WorldRoot/world";
import { assemblyMass, centreOfAssembly, ownMass, push, velocityNamed } from "./motion";
import { OWNERSHIP } from "./network-owner";
import { touchEvent } from "./touching";

const { get } = store;
const SMALLEST = Vector3.one.mul(0.001);
const LARGEST = Vector3.one.mul(2048);

const massOf = (part: Node): number => kinds.float(ownMass(part)[0]);
const rootOf = (part: Node): Instance => assemblyOf(part).root.object;

function constraintsOn(part: Node): Node[] {
  const found: Node[] = [];
  for (const holder of [part, ...tree.children(part)]) {
    for (const each of holder.constraints ?? []) if (isInWorkspace(each) && !each.class.isA.BodyMover) found.push(each);
  }
  return found;
}

function touchingParts(part: Node<BasePart>): BasePart[] {
  const isWatched = !(part.signals?.Touched?.listeners ?? []).isEmpty();
  if (!isInWorkspace(part) || !(isWatched || get(part, "CanCollide"))) return [];
  const filter = { onlyColliding: !isWatched, group: get(part, "CollisionGroup") };
  const found = overlapping(place.service("Workspace"), rowOf(part), "terrain too", -SLIGHTEST_OVERLAP, filter);
  return tree.objects(found.filter((other) => other !== part));
}

define("BasePart", {
  modelled: {
    Size: { adjust: (_, size) => size.Max(SMALLEST).Min(LARGEST) },
    Color: { adjust: (_, color) => Color3.fromHex(color.ToHex()) },
    CFrame: { set: moveWithAssembly },
    Position: frameView("CFrame", "position", moveAlone),
    Orientation: frameView("CFrame", "orientation", moveAlone),
    Rotation: frameView("CFrame", "rotation", moveAlone),
    ExtentsCFrame: { get: (part) => get(part, "CFrame") },
    ExtentsSize: { get: (part) => get(part, "Size") },
    GetRenderCFrame: (part) => get(part, "CFrame"),
    LocalTransparencyModifier: { initial: 0 },

    Velocity: { set: velocityNamed("Velocity").set },
    RotVelocity: { set: velocityNamed("RotVelocity").set },
    AssemblyLinearVelocity: velocityNamed("Velocity"),
    AssemblyAngularVelocity: velocityNamed("RotVelocity"),
    GetVelocityAtPosition: (part, point) =>
      get(part, "Velocity").add(get(part, "RotVelocity").Cross(point.sub(centreOfAssembly(part)))),
    ApplyImpulse: (part, impulse) => push(part, impulse, Vector3.zero),
    ApplyImpulseAtPosition: (part, impulse, at) => push(part, impulse, Vector3.zero, at),
    ApplyAngularImpulse: (part, impulse) => push(part, Vector3.zero, impulse),

    Mass: { get: massOf },
    GetMass: massOf,
    CenterOfMass: { get: (part) => get(part, "CFrame").PointToObjectSpace(vectorOf(ownMass(part), 1)) },
    AssemblyMass: { get: (part) => (isGrounded(part) ? math.huge : kinds.float(assemblyMass(part)[0])) },
    AssemblyCenterOfMass: { get: centreOfAssembly },
    CurrentPhysicalProperties: {
      get: (part) => get(part, "CustomPhysicalProperties") ?? new PhysicalProperties(get(part, "Material")),
    },

    AssemblyRootPart: { get: (part) => (isInWorkspace(part) ? (rootOf(part) as BasePart) : undefined) },
    GetRootPart: rootOf,
    IsGrounded: isGrounded,
    GetJoints: (part) =>
      tree.objects([...jointsOf(part), ...constraintsOn(part).filter((each) => !each.class.isA.NoCollisionConstraint)]),
    GetConnectedParts: (part, isRecursive) =>
      tree.objects(
        isRecursive
          ? assemblyOf(part).parts
          : [
              part,
              ...jointsOf(part)
                .filter(isHolding)
                .map((joint) => otherEnd(joint, part)),
            ],
      ),
    MakeJoints: (part) => makeJoints([part]),
    BreakJoints: (part) => breakJoints(part),

    Touched: touchEvent,
    TouchEnded: touchEvent,
    GetTouchingParts: touchingParts,
    CanCollideWith: (part, other) =>
      get(part, "CanCollide") &&
      get(other, "CanCollide") &&
      groupsCollide(get(part, "CollisionGroup"), get(other, "CollisionGroup")),
    GetClosestPointOnSurface: (part, point) => vectorOf(callWorld("closestPoint", rowOf(part), numbersOf(point))),
  },
  approximated: OWNERSHIP,
});
