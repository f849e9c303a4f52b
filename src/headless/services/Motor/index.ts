// https://create.roblox.com/docs/reference/engine/classes/Motor

import * as store from "../../luau/model/store";
import * as scheduler from "../../luau/scheduler";
import session from "../../luau/session";
import { define } from "../define";
import { JOINING } from "../JointInstance/assemblies";
import { isInWorkspace } from "../WorldRoot/presence";

const { get, set } = store;
let turning: Node<Motor>[] = [];

/** Returns whether it has farther to go. MaxVelocity is in radians a frame. */
function turn(motor: Node<Motor>): boolean {
  const [angle, most] = [get(motor, "CurrentAngle"), math.abs(get(motor, "MaxVelocity"))];
  const gap = get(motor, "DesiredAngle") - angle;
  if (gap === 0 || most === 0 || !isInWorkspace(motor)) return false;
  set(motor, "CurrentAngle", math.abs(gap) <= most ? get(motor, "DesiredAngle") : angle + math.sign(gap) * most);
  return true;
}

export function startTurning(motor: Node<Motor>): void {
  if (session.role !== "edit" && !turning.includes(motor)) turning.push(motor);
}

scheduler.frameListeners.push({
  isActive: () => !turning.isEmpty(),
  step: () => {
    if (!turning.isEmpty()) turning = turning.filter(turn);
  },
});

define("Motor", {
  modelled: {
    CurrentAngle: { ...JOINING, initial: 0 },
    DesiredAngle: { changed: startTurning },
    MaxVelocity: { changed: startTurning },
    SetDesiredAngle: (motor, angle) => set(motor, "DesiredAngle", angle),
  },
});
