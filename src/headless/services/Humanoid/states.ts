// A humanoid's state and health. https://create.roblox.com/docs/reference/engine/enums/HumanoidStateType

import * as kinds from "../../luau/datatypes/kinds";
import * as replication from "../../luau/model/replication";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import session from "../../luau/session";
import { breakJoints } from "../JointInstance/moving";
import { beforeSimulatedEvent, fireEverywhere, isSimulatedHere, whereSimulated } from "../Workspace/ownership";

export type State = Enum.HumanoidStateType["Name"];

declare global {
  interface NodeState {
    isDead?: boolean;
    state?: State;
    stateSince?: number;
    disabledStates?: Set<State>;
  }
}

/** These fire with true as the state begins, and with false as it ends. */
const EVENTS: Partial<Record<State, EventName>> = {
  Jumping: "Jumping",
  Freefall: "FreeFalling",
  FallingDown: "FallingDown",
  GettingUp: "GettingUp",
  Ragdoll: "Ragdoll",
  PlatformStanding: "PlatformStanding",
};

export const stateOf = (humanoid: Node): State => (humanoid.isDead ? "Dead" : (humanoid.state ?? "Running"));
export const allows = (humanoid: Node, state: State): boolean => !humanoid.disabledStates?.has(state);

export function rootPartOf({ parent }: Node): Node<BasePart> | undefined {
  const root = parent && (tree.child(parent, "HumanoidRootPart") ?? tree.child(parent, "Torso"));
  return root && tree.isA(root, "BasePart") ? root : undefined;
}

export function bodyPartsOf({ parent }: Node): Node[] {
  return parent ? tree.children(parent).filter((child) => child.class.isA.BasePart === true) : [];
}

export function isLimb({ name }: Node): boolean {
  const [side, rest] = name.match("^(%u%l+) ?(%a+)$");
  const [kind] = ((rest ?? "") as string).match("%u%l+$");
  return (side === "Left" || side === "Right") && ["Arm", "Leg", "Hand", "Foot"].includes(kind as string);
}

export function enter(humanoid: Node, state: State): void {
  const old = humanoid.state ?? "Running";
  if (old === state) return;
  humanoid.state = state;
  humanoid.stateSince = scheduler.now();
  const [left, entered] = [EVENTS[old], EVENTS[state]];
  if (left) fireEverywhere(humanoid, left, false);
  fireEverywhere(humanoid, "StateChanged", Enum.HumanoidStateType[old], Enum.HumanoidStateType[state]);
  if (entered) fireEverywhere(humanoid, entered, true);
}

beforeSimulatedEvent.set("StateChanged", (humanoid, args) => {
  humanoid.state = (args[2] as Enum.HumanoidStateType).Name;
});

export function setHealth(humanoid: Node<Humanoid>, health: number): void {
  store.set(humanoid, "Health_XML", math.clamp(kinds.float(health), 0, math.max(store.get(humanoid, "MaxHealth"), 0)));
}

export const kill = whereSimulated("kill", (humanoid: Node<Humanoid>) => setHealth(humanoid, 0));

export function dieIfSpent(humanoid: Node<Humanoid>): void {
  if (store.get(humanoid, "Health_XML") > 0 || !humanoid.inGame || session.role === "edit") return;
  if (humanoid.isDead || !allows(humanoid, "Dead")) return;
  humanoid.isDead = true;
  if (isSimulatedHere(humanoid)) {
    enter(humanoid, "Dead");
    for (const part of bodyPartsOf(humanoid)) {
      if (isLimb(part)) store.set(part, "CanCollide", true);
      if (store.get(humanoid, "BreakJointsOnDeath"))
        breakJoints(part, (other) => other.parent?.class.isA.Accoutrement === true);
    }
  } else if (!replication.isApplying()) kill(humanoid);
  tree.fire(humanoid, "Died");
}

export const changeState = whereSimulated("changeState", (humanoid: Node<Humanoid>, state: State) => {
  if (humanoid.isDead || !allows(humanoid, state) || state === "None" || session.role === "edit") return;
  if (state === "Dead") setHealth(humanoid, 0);
  else if (state === "Jumping") humanoid.mustJump = true;
  else enter(humanoid, state);
});

export function disableState(humanoid: Node<Humanoid>, state: State, isDisabled: boolean): void {
  humanoid.disabledStates ??= new Set();
  if (isDisabled) humanoid.disabledStates.add(state);
  else humanoid.disabledStates.delete(state);
  dieIfSpent(humanoid);
}

export const disableStateWhereSimulated = whereSimulated("disableState", disableState);
