// The constraints that push a part, and the body movers before them. https://create.roblox.com/docs/physics/mover-constraints
import { axisOf, type Pose, pointToWorld, transposed, turnBetween, WORLD } from "../../geometry/poses.ts";
import {
  add,
  cross,
  dot,
  length,
  rotate,
  scale,
  subtract,
  unit,
  unrotate,
  type Vector,
} from "../../geometry/vectors.ts";
import type { End, Motor, Plan, Planner, Properties } from "./link-plan.ts";

/** Closes a gap within one frame. */
const RIGID_RATE = 60;
const all = (value: number): Vector => [value, value, value];
const limited = (vector: Vector, most: number): Vector => (length(vector) > most ? scale(unit(vector), most) : vector);
const motorsFor = (speeds: Vector, strengths: Vector): (Motor | undefined)[] =>
  speeds.map((speed, axis) => (strengths[axis] > 0 ? [speed, strengths[axis]] : undefined));

/** Drives a point of the first end at a velocity, with a force limited along each of `axes`. */
function travel(at: Vector, velocity: Vector, forces: Vector, axes: Pose = WORLD, reacts = false): Plan {
  const frame = { centre: at, rotation: axes.rotation };
  const motors = motorsFor(unrotate(axes.rotation, velocity), forces);
  return {
    axes,
    joint: {
      sides: [
        { end: reacts ? 1 : undefined, frame },
        { end: 0, frame },
      ],
      ranges: [],
      motors,
    },
  };
}

/** Jolt turns motors about the second side's axes, so the part comes first here and the speeds are reversed. */
function turn({ centreOfMass }: End, spin: Vector, torques: Vector, axes: Pose = WORLD): Plan {
  const frame = { centre: centreOfMass, rotation: axes.rotation };
  const motors = [undefined, undefined, undefined, ...motorsFor(unrotate(axes.rotation, scale(spin, -1)), torques)];
  return { axes, joint: { sides: [{ end: 0, frame }, { frame }], ranges: [], motors } };
}

function spaceOf(properties: Properties, name: string, first: End, second: End | undefined): Pose {
  if (properties.is(name, "Attachment0")) return first.frame;
  return properties.is(name, "Attachment1") && second ? second.frame : WORLD;
}

/** Axes whose X is `primary`, and whose Y is as near to `secondary` as it can be. */
function axesAlong(
  primary: Vector,
  secondary: Vector = Math.abs(unit(primary)[1]) < 0.9 ? [0, 1, 0] : [1, 0, 0],
): Pose {
  const [x, z] = [unit(primary), unit(cross(primary, secondary))];
  return length(z) === 0
    ? WORLD
    : { centre: WORLD.centre, rotation: transposed({ ...WORLD, rotation: [x, cross(z, x), z] }) };
}

const rateOf = (properties: Properties): number =>
  properties.flag("RigidityEnabled") ? RIGID_RATE : Math.min(properties.number("Responsiveness") / 2, RIGID_RATE);
const oldRateOf = (properties: Properties): number =>
  Math.min(properties.number("P") / properties.number("D") || 0, RIGID_RATE / 2);
const unlessRigid = (properties: Properties, name: string): number =>
  properties.flag("RigidityEnabled") ? Number.POSITIVE_INFINITY : properties.number(name);
const pointOf = (properties: Properties, end: End): Vector =>
  properties.flag("ApplyAtCenterOfMass") ? end.centreOfMass : end.frame.centre;

export const MOVERS: Record<string, Planner> = {
  BodyVelocity: (properties, { centreOfMass }) =>
    travel(centreOfMass, properties.vector("Velocity"), properties.vector("MaxForce")),
  BodyPosition: (properties, { centreOfMass, part }) =>
    travel(
      centreOfMass,
      scale(subtract(properties.vector("Position"), part.centre), oldRateOf(properties)),
      properties.vector("MaxForce"),
    ),
  BodyAngularVelocity: (properties, end) =>
    turn(end, properties.vector("AngularVelocity"), properties.vector("MaxTorque")),
  BodyGyro: (properties, end) =>
    turn(
      end,
      scale(turnBetween(end.part, properties.pose("CFrame")), oldRateOf(properties)),
      properties.vector("MaxTorque"),
    ),
  BodyForce: (properties) => ({ pushes: [{ end: 0, force: properties.vector("Force") }] }),
  BodyThrust: (properties, { part }) => ({
    pushes: [
      {
        end: 0,
        force: rotate(part.rotation, properties.vector("Force")),
        at: pointToWorld(part, properties.vector("Location")),
      },
    ],
  }),

  AlignPosition: (properties, first, second) => {
    const goal = properties.is("Mode", "OneAttachment") ? properties.vector("Position") : second?.frame.centre;
    if (!goal) return undefined;
    const velocity = limited(
      scale(subtract(goal, first.frame.centre), rateOf(properties)),
      unlessRigid(properties, "MaxVelocity"),
    );
    const isPerAxis = properties.is("ForceLimitMode", "PerAxis") && !properties.flag("RigidityEnabled");
    const forces = isPerAxis ? properties.vector("MaxAxesForce") : all(unlessRigid(properties, "MaxForce"));
    const axes = isPerAxis ? spaceOf(properties, "ForceRelativeTo", first, second) : WORLD;
    return travel(
      pointOf(properties, first),
      velocity,
      forces,
      axes,
      second && properties.flag("ReactionForceEnabled"),
    );
  },
  AlignOrientation: (properties, first, second) => {
    const goal = properties.is("Mode", "OneAttachment") ? properties.pose("CFrame") : second?.frame;
    if (!goal) return undefined;
    const torque = unlessRigid(properties, "MaxTorque");
    const spinFor = (gap: Vector): Vector =>
      limited(scale(gap, rateOf(properties)), unlessRigid(properties, "MaxAngularVelocity"));
    if (properties.is("AlignType", "AllAxes") && !properties.flag("PrimaryAxisOnly"))
      return turn(first, spinFor(turnBetween(first.frame, goal)), all(torque));
    const own = axisOf(first.frame, 0);
    const wanted =
      properties.is("AlignType", "PrimaryAxisLookAt") && second
        ? unit(subtract(goal.centre, first.frame.centre))
        : axisOf(goal, 0);
    const apart = properties.is("AlignType", "PrimaryAxisPerpendicular") ? Math.PI / 2 : 0;
    const angle = Math.atan2(length(cross(own, wanted)), dot(own, wanted)) - apart;
    return turn(first, spinFor(scale(unit(cross(own, wanted)), angle)), [0, torque, torque], axesAlong(own));
  },
  LinearVelocity: (properties, first, second) => {
    const space = spaceOf(properties, "RelativeTo", first, second);
    const direction = (name: string, axis: number): Vector =>
      space === WORLD ? unit(properties.vector(name)) : axisOf(space, axis);
    const forcesFrom = (perAxis: Vector): Vector => {
      if (!properties.flag("ForceLimitsEnabled")) return all(Number.POSITIVE_INFINITY);
      return properties.is("ForceLimitMode", "PerAxis") ? perAxis : all(properties.number("MaxForce"));
    };
    const drive = (velocity: Vector, forces: Vector, axes: Pose): Plan =>
      travel(first.centreOfMass, velocity, forces, axes, second && properties.flag("ReactionForceEnabled"));
    if (properties.is("VelocityConstraintMode", "Line")) {
      const line = direction("LineDirection", 0);
      return drive(
        scale(line, properties.number("LineVelocity")),
        [forcesFrom(all(properties.number("MaxForce")))[0], 0, 0],
        axesAlong(line),
      );
    }
    if (properties.is("VelocityConstraintMode", "Vector"))
      return drive(
        rotate(space.rotation, properties.vector("VectorVelocity")),
        forcesFrom(properties.vector("MaxAxesForce")),
        space,
      );
    const [u, v, [x, y]] = [
      direction("PrimaryTangentAxis", 0),
      direction("SecondaryTangentAxis", 1),
      properties.vector("PlaneVelocity"),
    ];
    const [alongU, alongV] = forcesFrom(properties.vector("MaxPlanarAxesForce"));
    return drive(add(scale(u, x), scale(v, y)), [alongU, alongV, 0], axesAlong(u, v));
  },
  AngularVelocity: (properties, first, second) =>
    turn(
      first,
      rotate(spaceOf(properties, "RelativeTo", first, second).rotation, properties.vector("AngularVelocity")),
      all(properties.number("MaxTorque")),
    ),
  VectorForce: (properties, first, second) => ({
    pushes: [
      {
        end: 0,
        force: rotate(spaceOf(properties, "RelativeTo", first, second).rotation, properties.vector("Force")),
        at: pointOf(properties, first),
      },
    ],
  }),
  Torque: (properties, first, second) => ({
    pushes: [
      {
        end: 0,
        torque: rotate(spaceOf(properties, "RelativeTo", first, second).rotation, properties.vector("Torque")),
      },
    ],
  }),
  LineForce: (properties, first, second) => {
    if (!second) return undefined;
    const line = subtract(second.frame.centre, first.frame.centre);
    const magnitude = properties.number("Magnitude");
    const strength = properties.flag("InverseSquareLaw")
      ? Math.min(magnitude / dot(line, line), properties.number("MaxForce"))
      : magnitude;
    const force = scale(unit(line), strength);
    const reaction = { end: 1 as const, force: scale(force, -1), at: second.frame.centre };
    return {
      pushes: [
        { end: 0, force, at: pointOf(properties, first) },
        ...(properties.flag("ReactionForceEnabled") ? [reaction] : []),
      ],
    };
  },
};
