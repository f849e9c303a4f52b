// The constraints that join two attachments. https://create.roblox.com/docs/physics/mechanical-constraints
import { axisOf, type Pose, pointToLocal, toWorld } from "../../geometry/poses.ts";
import { DEGREE, dot, fromOrientation } from "../../geometry/vectors.ts";
import { clamp, type End, type Motor, type Plan, type Planner, type Properties, type Range } from "./link-plan.ts";

const FIXED: Range = [0, 0];
/** A servo that closed its gap faster than this, for each second, would overshoot within a frame. */
const QUICKEST = 40;

function rangeOf(
  properties: Properties,
  enabled: string,
  lower: string,
  upper: string,
  unit: number,
): Range | undefined {
  const ends = [properties.number(lower) * unit, properties.number(upper) * unit];
  return properties.flag(enabled) ? [Math.min(...ends), Math.max(...ends)] : undefined;
}

function turningMotor(
  properties: Properties,
  actuator: string,
  from: Pose,
  to: Pose,
  range?: Range,
): Motor | undefined {
  if (properties.is(actuator, "Motor"))
    return [properties.number("AngularVelocity"), properties.number("MotorMaxTorque")];
  if (!properties.is(actuator, "Servo")) return undefined;
  const angle = Math.atan2(dot(axisOf(to, 1), axisOf(from, 2)), dot(axisOf(to, 1), axisOf(from, 1)));
  const gap = properties.number("TargetAngle") * DEGREE - angle;
  const shortest = range ? gap : Math.atan2(Math.sin(gap), Math.cos(gap));
  const speed = shortest * Math.min(properties.number("AngularResponsiveness"), QUICKEST);
  return [clamp(speed, Math.abs(properties.number("AngularSpeed"))), properties.number("ServoMaxTorque")];
}

function slidingMotor(properties: Properties, first: End, second: End): Motor | undefined {
  if (properties.is("ActuatorType", "Motor"))
    return [properties.number("Velocity"), properties.number("MotorMaxForce")];
  if (!properties.is("ActuatorType", "Servo")) return undefined;
  const gap = properties.number("TargetPosition") - pointToLocal(first.frame, second.frame.centre)[0];
  const speed = gap * Math.min(properties.number("LinearResponsiveness"), QUICKEST);
  return [clamp(speed, Math.abs(properties.number("Speed"))), properties.number("ServoMaxForce")];
}

function joint(first: Pose, second: Pose, ranges: (Range | undefined)[], motors: (Motor | undefined)[] = []): Plan {
  return {
    joint: {
      sides: [
        { end: 0, frame: first },
        { end: 1, frame: second },
      ],
      ranges,
      motors,
    },
  };
}

const slideOf = (properties: Properties): Range | undefined =>
  rangeOf(properties, "LimitsEnabled", "LowerLimit", "UpperLimit", 1);

function coneOf(properties: Properties, name: string): Range | undefined {
  const angle = Math.abs(properties.number(name)) * DEGREE;
  return properties.flag("LimitsEnabled") ? [-angle, angle] : undefined;
}

const BETWEEN_TWO: Record<string, (properties: Properties, first: End, second: End) => Plan> = {
  HingeConstraint: (properties, { frame: a }, { frame: b }) => {
    const range = rangeOf(properties, "LimitsEnabled", "LowerAngle", "UpperAngle", DEGREE);
    const motors = [undefined, undefined, undefined, turningMotor(properties, "ActuatorType", a, b, range)];
    return joint(a, b, [FIXED, FIXED, FIXED, range, FIXED, FIXED], motors);
  },
  PrismaticConstraint: (properties, first, second) =>
    joint(
      first.frame,
      second.frame,
      [slideOf(properties), FIXED, FIXED, FIXED, FIXED, FIXED],
      [slidingMotor(properties, first, second)],
    ),
  CylindricalConstraint: (properties, first, second) => {
    const quarters = Math.round(properties.number("InclinationAngle") / 90);
    const inclined = toWorld(first.frame, { centre: [0, 0, 0], rotation: fromOrientation([0, 0, quarters * 90]) });
    const turning = rangeOf(properties, "AngularLimitsEnabled", "LowerAngle", "UpperAngle", DEGREE);
    const ranges = [FIXED, FIXED, FIXED, turning, FIXED, FIXED];
    const motors = [
      undefined,
      undefined,
      undefined,
      turningMotor(properties, "AngularActuatorType", inclined, second.frame, turning),
    ];
    // The joint's X is the axis of turning, so it slides along another, and perhaps backwards.
    const axis = Math.abs(quarters) % 2;
    const sign = Math.sign(dot(axisOf(inclined, axis), axisOf(first.frame, 0)));
    const [slide, motor] = [slideOf(properties), slidingMotor(properties, first, second)];
    ranges[axis] = slide && (sign > 0 ? slide : [-slide[1], -slide[0]]);
    motors[axis] = motor && [motor[0] * sign, motor[1]];
    return joint(inclined, second.frame, ranges, motors);
  },
  BallSocketConstraint: (properties, { frame: a }, { frame: b }) => {
    const cone = coneOf(properties, "UpperAngle");
    const twist = cone && rangeOf(properties, "TwistLimitsEnabled", "TwistLowerAngle", "TwistUpperAngle", DEGREE);
    const torque = properties.number("MaxFrictionTorqueXml");
    const friction: Motor | undefined = torque > 0 ? [0, torque] : undefined;
    return joint(
      a,
      b,
      [FIXED, FIXED, FIXED, twist, cone, cone],
      [undefined, undefined, undefined, friction, friction, friction],
    );
  },
  PlaneConstraint: (_, first, second) => joint(first.frame, second.frame, [FIXED]),
  RopeConstraint: (properties) => ({ tethers: [{ range: [0, properties.number("Length")] }] }),
  RodConstraint: (properties) => ({ tethers: [{ range: [properties.number("Length"), properties.number("Length")] }] }),
  SpringConstraint: (properties) => {
    const [free, stiffness] = [properties.number("FreeLength"), properties.number("Stiffness")];
    const range = rangeOf(properties, "LimitsEnabled", "MinLength", "MaxLength", 1);
    // Jolt takes a spring with no stiffness for a rod.
    const spring: [number, number] = [Math.max(stiffness, 1e-6), properties.number("Damping")];
    return { tethers: [{ range: [free, free], spring }, ...(range ? [{ range }] : [])] };
  },
};

export const MECHANISMS: Record<string, Planner> = Object.fromEntries(
  Object.entries(BETWEEN_TWO).map(([name, plan]): [string, Planner] => [
    name,
    (properties, first, second) => second && plan(properties, first, second),
  ]),
);
