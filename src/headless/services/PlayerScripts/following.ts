// The default camera, which circles its subject. It looks the way that it last did, so a script can turn it.

import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import { currentCamera } from "../Camera/projection";
import { localPlayer } from "../Players/joining";
import { localHumanoid } from "../Players/local-character";
import { bindRenderStep } from "../RunService/render-steps";
import { isDown } from "../UserInputService/devices";

const [HEAD_HEIGHT, FIRST_PERSON_STUDS, STEEPEST] = [1.5, 0.5, math.rad(80)];
const RADIANS_PER_PIXEL = math.rad(0.5);
const KEY_TURN_SPEED = math.rad(120);
let zoom = 12.5;
let turn = Vector2.zero;
let isLocking = false;
let followed: Humanoid | undefined;
let placed: { frame: CFrame; focus: Vector3; distance: number } | undefined;

function distance(): number {
  const player = localPlayer()?.object as Player;
  if (player.CameraMode === Enum.CameraMode.LockFirstPerson) return FIRST_PERSON_STUDS;
  return math.max(math.min(zoom, player.CameraMaxZoomDistance), player.CameraMinZoomDistance);
}

function focusOf({ CameraSubject: subject, CameraType: kind }: Camera): Vector3 | undefined {
  if (kind === Enum.CameraType.Scriptable || kind === Enum.CameraType.Fixed) return undefined;
  if (!subject?.IsA("Humanoid")) return subject?.IsA("PVInstance") ? subject.GetPivot().Position : undefined;
  return subject.RootPart?.CFrame.mul(subject.CameraOffset.add(Vector3.yAxis.mul(HEAD_HEIGHT)));
}

const keyTurn = (): number => (isDown(Enum.KeyCode.Left) ? 1 : 0) - (isDown(Enum.KeyCode.Right) ? 1 : 0);

function isNeeded(): boolean {
  const camera = currentCamera();
  const focus = focusOf(camera);
  const hasMoved = focus !== placed?.focus || camera.CFrame !== placed?.frame || distance() !== placed.distance;
  return focus !== undefined && (hasMoved || turn !== Vector2.zero || keyTurn() !== 0);
}

/** In first person, the mouse is locked and the body faces where the camera looks. */
function lockInFirstPerson(yaw: number): void {
  const isFirstPerson = distance() < 1;
  if (isFirstPerson !== isLocking)
    place.service("UserInputService").object.MouseBehavior = isFirstPerson
      ? Enum.MouseBehavior.LockCenter
      : Enum.MouseBehavior.Default;
  isLocking = isFirstPerson;
  const root = isFirstPerson && turn.X !== 0 && followed?.AutoRotate && !followed.Sit ? followed.RootPart : undefined;
  if (root) root.CFrame = CFrame.Angles(0, yaw, 0).add(root.Position);
}

function follow(seconds: number): void {
  const camera = currentCamera();
  const focus = focusOf(camera) as Vector3;
  let [pitch, yaw] = camera.CFrame.ToOrientation();
  const humanoid = localHumanoid();
  if (humanoid !== followed && humanoid?.RootPart && camera.CameraSubject === humanoid) {
    followed = humanoid;
    [pitch, yaw] = [math.rad(-15), humanoid.RootPart.CFrame.ToOrientation()[1]];
  }
  yaw += keyTurn() * KEY_TURN_SPEED * seconds - turn.X;
  const looking = CFrame.fromOrientation(math.clamp(pitch - turn.Y, -STEEPEST, STEEPEST), yaw, 0);
  lockInFirstPerson(yaw);
  turn = Vector2.zero;
  placed = { frame: looking.add(focus.sub(looking.LookVector.mul(distance()))), focus, distance: distance() };
  store.set(tree.nodeOf(camera), "CFrame", placed.frame);
  store.set(tree.nodeOf(camera), "Focus", new CFrame(focus));
}

function hear(input: InputObject, isUsed: boolean): void {
  if (isUsed) return;
  if (input.UserInputType === Enum.UserInputType.MouseWheel)
    zoom = math.max(distance() * 1.5 ** -input.Position.Z, FIRST_PERSON_STUDS);
  else if (focusOf(currentCamera())) turn = turn.add(new Vector2(input.Delta.X, input.Delta.Y).mul(RADIANS_PER_PIXEL));
}

export function startCamera(): void {
  place.service("UserInputService").object.InputChanged.Connect(hear);
  bindRenderStep({
    name: "cameraRenderUpdate",
    priority: Enum.RenderPriority.Camera.Value,
    context: scheduler.ENGINE,
    isNeeded,
    body: follow,
  });
}
