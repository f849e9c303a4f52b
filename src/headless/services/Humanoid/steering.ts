// Where a humanoid means to go.

import * as replication from "../../luau/model/replication";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import { fireEverywhere, whereSimulated } from "../Workspace/ownership";

declare global {
  interface NodeState {
    heading?: Vector3;
    /** The point is in the part's space, if there is one. */
    goal?: { point: Vector3; part?: Node; deadline: number };
    /** Jump in the next frame, even in the air. */
    mustJump?: boolean;
    /** What a player's client set, which moves the character although the server's scripts do not see it. */
    ownerSettings?: Record<string, unknown>;
  }
}

const MOVE_TO_SECONDS = 8;
/** Roblox gives "about a stud". */
const ARRIVED = 0.5;

type Setting = "WalkSpeed" | "JumpPower" | "JumpHeight" | "UseJumpPower" | "AutoRotate" | "HipHeight" | "MaxSlopeAngle";

export function settingOf<Name extends Setting>(humanoid: Node<Humanoid>, name: Name): Humanoid[Name] {
  return (humanoid.ownerSettings?.[name] ?? store.get(humanoid, name)) as Humanoid[Name];
}

const setAsOwner = whereSimulated("setting", (humanoid: Node, name: Setting, value: unknown) => {
  humanoid.ownerSettings ??= {};
  humanoid.ownerSettings[name] = value;
});

export function setting(name: Setting): { changed: (humanoid: Node, value: unknown) => void } {
  return {
    changed: (humanoid, value) => {
      if (humanoid.ownerSettings) humanoid.ownerSettings[name] = undefined;
      else if (humanoid.serverId !== undefined && !replication.isApplying()) setAsOwner(humanoid, name, value);
    },
  };
}

export const move = whereSimulated("move", (humanoid: Node<Humanoid>, direction: Vector3, isFromClient: boolean) => {
  // A player's controls ask for no movement all the time, which leaves a MoveTo alone.
  if (!isFromClient || direction.Magnitude > 0) humanoid.goal = undefined;
  humanoid.heading = direction.Magnitude > 1 ? direction.Unit : direction.Magnitude > 0 ? direction : undefined;
});

export const moveTo = whereSimulated("moveTo", (humanoid: Node<Humanoid>, point: Vector3, target?: BasePart) => {
  const part = tree.nodeOf(target);
  store.set(humanoid, "WalkToPoint", point);
  store.set(humanoid, "WalkToPart", target);
  humanoid.heading = undefined;
  humanoid.goal = {
    point: part ? store.get(part, "CFrame").PointToObjectSpace(point) : point,
    part,
    deadline: scheduler.now() + MOVE_TO_SECONDS,
  };
});

/** The direction for this frame, no longer than 1. It ends a MoveTo that has arrived or run out of time. */
export function steer(humanoid: Node<Humanoid>, root: Node): Vector3 {
  const { goal } = humanoid;
  if (!goal) return humanoid.heading ?? Vector3.zero;
  const point = goal.part ? store.get(goal.part, "CFrame").mul(goal.point) : goal.point;
  const way = point.sub(store.get(root, "CFrame").Position).mul(new Vector3(1, 0, 1));
  const hasArrived = way.Magnitude <= math.max(ARRIVED, settingOf(humanoid, "WalkSpeed") / 60);
  if (!hasArrived && scheduler.now() < goal.deadline) return way.Unit;
  humanoid.goal = undefined;
  fireEverywhere(humanoid, "MoveToFinished", hasArrived);
  // The last stride is still taken, so that a script which sets the next goal loses no speed.
  return hasArrived && way.Magnitude > ARRIVED / 2 ? way.Unit : Vector3.zero;
}
