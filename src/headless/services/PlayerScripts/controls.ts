// The default controls: keys move the character, relative to the camera, or drive the seat that it sits in.

import * as place from "../../luau/model/place";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import { currentCamera } from "../Camera/projection";
import { bindAction, DEFAULT_PRIORITY, unbindAction } from "../ContextActionService/actions";
import { localPlayer } from "../Players/joining";
import { localHumanoid } from "../Players/local-character";
import { bindRenderStep } from "../RunService/render-steps";

const Actions = Enum.PlayerActions;
/** Under the names that Roblox binds them by, since games unbind them by name. */
const MOVES: [name: string, action: Enum.PlayerActions, way: Vector3][] = [
  ["moveForwardAction", Actions.CharacterForward, new Vector3(0, 0, -1)],
  ["moveBackwardAction", Actions.CharacterBackward, Vector3.zAxis],
  ["moveLeftAction", Actions.CharacterLeft, new Vector3(-1, 0, 0)],
  ["moveRightAction", Actions.CharacterRight, Vector3.xAxis],
  ["jumpAction", Actions.CharacterJump, Vector3.zero],
];
const held = new Set<string>();
let isEnabled = false;
let isDriving = false;

function moveVector(): Vector3 {
  return MOVES.reduce((sum, [name, , way]) => (held.has(name) ? sum.add(way) : sum), Vector3.zero);
}

/** Roblox's controls call Move in every frame, which undoes a script's Move from the frame before. */
function hasMoveToUndo(): boolean {
  const direction = tree.nodeOf(localHumanoid())?.asked?.direction;
  return isEnabled && direction !== undefined && direction !== Vector3.zero;
}

function drive(): void {
  const [humanoid, way] = [localHumanoid(), moveVector()];
  const wasDriving = isDriving;
  isDriving = way !== Vector3.zero;
  if (!humanoid || localPlayer()?.object.DevComputerMovementMode === Enum.DevComputerMovementMode.Scriptable) return;
  if (held.has("jumpAction")) {
    humanoid.Jump = true;
    tree.fire(place.service("UserInputService"), "JumpRequest");
  }
  if (!isDriving && !wasDriving && !hasMoveToUndo()) return;
  const seat = humanoid.SeatPart;
  if (seat?.IsA("VehicleSeat")) [seat.ThrottleFloat, seat.SteerFloat] = [-way.Z, way.X];
  else {
    const right = currentCamera().CFrame.RightVector;
    const heading = CFrame.Angles(0, math.atan2(-right.Z, right.X), 0);
    humanoid.Move(isDriving ? heading.VectorToWorldSpace(way.Unit) : way, false);
  }
}

function setEnabled(wanted: boolean): void {
  if (wanted === isEnabled) return;
  isEnabled = wanted;
  for (const [name, action] of MOVES) {
    const note = (_: string, state: Enum.UserInputState): Enum.ContextActionResult => {
      if (state === Enum.UserInputState.Begin) held.add(name);
      else held.delete(name);
      return Enum.ContextActionResult.Pass;
    };
    if (wanted) bindAction(name, note, false, DEFAULT_PRIORITY, [action], scheduler.ENGINE);
    else unbindAction(name);
  }
}

const keyboard = {
  GetMoveVector: moveVector,
  GetIsJumping: (): boolean => held.has("jumpAction"),
  IsMoveVectorCameraRelative: (): boolean => true,
};

/** What `PlayerModule:GetControls()` gives. */
export const controls = {
  Enable: (_: unknown, wanted = true): void => setEnabled(wanted),
  Disable: (): void => setEnabled(false),
  GetMoveVector: moveVector,
  GetActiveController: (): object | undefined => (isEnabled ? keyboard : undefined),
};

export function startControls(): void {
  setEnabled(true);
  const isNeeded = (): boolean => isDriving || !held.isEmpty() || hasMoveToUndo();
  bindRenderStep({
    name: "ControlScriptRenderstep",
    priority: Enum.RenderPriority.Input.Value,
    context: scheduler.ENGINE,
    isNeeded,
    body: drive,
  });
}
