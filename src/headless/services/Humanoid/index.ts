// https://create.roblox.com/docs/reference/engine/classes/Humanoid

import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { define, FIRED } from "../define";
import { APPEARANCE, APPEARANCE_APPROXIMATED } from "./appearance";
import { askedDirection, noteMove, noteMoveTo } from "./asked-movement";
import { watchLimbs } from "./movement";
import {
  allows,
  changeState,
  dieIfSpent,
  disableState,
  disableStateWhereSimulated,
  rootPartOf,
  setHealth,
  stateOf,
} from "./states";
import { move, moveTo, setting } from "./steering";

const { get } = store;
const healthOf = (humanoid: Node<Humanoid>): number => get(humanoid, "Health_XML");
const rootObject = (humanoid: Node): BasePart | undefined => rootPartOf(humanoid)?.object;

function seenFromCamera(direction: Vector3): Vector3 {
  const { RightVector } = (place.service("Workspace").object.CurrentCamera as Camera).CFrame;
  return CFrame.Angles(0, math.atan2(-RightVector.Z, RightVector.X), 0).mul(direction);
}

define("Humanoid", {
  approximated: APPEARANCE_APPROXIMATED,
  modelled: {
    ...APPEARANCE,
    Health: { from: ["Health_XML"], get: healthOf, set: setHealth },
    Health_XML: {
      changed: (humanoid, health) => {
        tree.fire(humanoid, "HealthChanged", health);
        dieIfSpent(humanoid);
      },
    },
    MaxHealth: { changed: (humanoid) => setHealth(humanoid, healthOf(humanoid)) },
    TakeDamage: (humanoid, amount) => {
      if (!humanoid.parent || !tree.childOfClass(humanoid.parent, "ForceField"))
        setHealth(humanoid, healthOf(humanoid) - amount);
    },
    RootPart: { get: rootObject },
    Torso: { get: rootObject },
    CameraOffset: { initial: Vector3.zero },

    WalkSpeed: setting("WalkSpeed"),
    JumpPower: setting("JumpPower"),
    JumpHeight: setting("JumpHeight"),
    UseJumpPower: setting("UseJumpPower"),
    AutoRotate: setting("AutoRotate"),
    HipHeight: setting("HipHeight"),
    MaxSlopeAngle: { ...setting("MaxSlopeAngle"), adjust: (_, angle) => math.clamp(angle, 0, 89) },
    Jump: { initial: false },
    Sit: { initial: false },
    PlatformStand: { initial: false },
    SeatPart: { initial: store.NONE },
    FloorMaterial: { initial: Enum.Material.Air },
    MoveDirection: { initial: Vector3.zero },
    TargetPoint: { initial: Vector3.zero },
    WalkToPoint: {
      initial: Vector3.zero,
      set: (humanoid, point) => moveTo(humanoid, point, get(humanoid, "WalkToPart")),
    },
    WalkToPart: { initial: store.NONE },
    MoveTo: (humanoid, point, part) => {
      noteMoveTo(humanoid, point);
      moveTo(humanoid, point, part?.object as BasePart | undefined);
    },
    Move: (humanoid, given, isRelative) => {
      const direction = isRelative ? seenFromCamera(given) : given;
      noteMove(humanoid, direction);
      move(humanoid, direction, humanoid.serverId !== undefined);
    },
    GetMoveVelocity: (humanoid) =>
      (askedDirection(humanoid) ?? get(humanoid, "MoveDirection")).mul(get(humanoid, "WalkSpeed")),

    GetState: (humanoid) => Enum.HumanoidStateType[stateOf(humanoid)],
    ChangeState: (humanoid, state) => changeState(humanoid, state?.Name ?? "None"),
    GetStateEnabled: (humanoid, state) => allows(humanoid, state.Name),
    SetStateEnabled: (humanoid, state, isEnabled) => {
      if (allows(humanoid, state.Name) === isEnabled) return;
      disableState(humanoid, state.Name, !isEnabled);
      disableStateWhereSimulated(humanoid, state.Name, !isEnabled);
      tree.fire(humanoid, "StateEnabledChanged", state, isEnabled);
    },

    Touched: (humanoid, signal) => {
      signal.onConnect = () => watchLimbs(humanoid);
    },
    Died: FIRED,
    HealthChanged: FIRED,
    StateChanged: FIRED,
    StateEnabledChanged: FIRED,
    MoveToFinished: FIRED,
    Running: FIRED,
    Jumping: FIRED,
    FreeFalling: FIRED,
    Climbing: FIRED,
    Swimming: FIRED,
    Seated: FIRED,
    FallingDown: FIRED,
    GettingUp: FIRED,
    Ragdoll: FIRED,
    PlatformStanding: FIRED,
    // Roblox documents that this state is no longer entered.
    Strafing: FIRED,
  },
});
