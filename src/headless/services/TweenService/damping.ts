// A critically damped spring, solved exactly over one step.
import * as kinds from "../../luau/datatypes/kinds";

function damp(offset: Vector3, velocity: Vector3, seconds: number, maxSpeed: number, dt: number): [Vector3, Vector3] {
  const time = math.max(seconds, 1e-4);
  const [rate, limit] = [2 / time, maxSpeed * time];
  const pull = offset.Magnitude > limit ? offset.Unit.mul(limit) : offset;
  const drift = velocity.add(pull.mul(rate)).mul(dt);
  const decay = math.exp(-rate * dt);
  return [offset.sub(pull).add(pull.add(drift).mul(decay)), velocity.sub(drift.mul(rate)).mul(decay)];
}

function spinOf(frame: CFrame): Vector3 {
  const [axis, angle] = frame.ToAxisAngle();
  return axis.mul(angle);
}

const turnOf = (spin: Vector3): CFrame =>
  spin.Magnitude > 1e-6 ? CFrame.fromAxisAngle(spin.Unit, spin.Magnitude) : CFrame.identity;

function widened(value: unknown): Vector3 {
  if (typeIs(value, "number")) return new Vector3(value, 0, 0);
  return typeIs(value, "Vector2") ? new Vector3(value.X, value.Y, 0) : kinds.expect(value, "Vector3");
}

export function smoothDamp(
  _: unknown,
  current: unknown,
  target: unknown,
  velocity: unknown,
  seconds: number,
  maxSpeed = math.huge,
  dt = 1 / 60,
): LuaTuple<[unknown, unknown]> {
  if (typeOf(target) !== typeOf(current) || typeOf(velocity) !== typeOf(current))
    error("SmoothDamp needs current, target and velocity of one type", 0);
  if (typeIs(current, "CFrame")) {
    const [goal, pace] = [target as CFrame, velocity as CFrame];
    const [offset, speed] = damp(current.Position.sub(goal.Position), pace.Position, seconds, maxSpeed, dt);
    const [twist, spin] = damp(spinOf(goal.ToObjectSpace(current)), spinOf(pace), seconds, math.huge, dt);
    return $tuple(goal.mul(turnOf(twist)).add(offset), turnOf(spin).add(speed));
  }
  const [offset, speed] = damp(widened(current).sub(widened(target)), widened(velocity), seconds, maxSpeed, dt);
  const narrowed = (value: Vector3): unknown =>
    typeIs(current, "number") ? value.X : typeIs(current, "Vector2") ? new Vector2(value.X, value.Y) : value;
  return $tuple(narrowed(widened(target).add(offset)), narrowed(speed));
}
