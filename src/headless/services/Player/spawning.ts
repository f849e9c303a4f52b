// Where a character appears, and what a SpawnLocation does to it.

import * as changes from "../../luau/model/changes";
import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import session from "../../luau/session";
import { liveSet } from "../live-sets";
import { ROOT_HEIGHT } from "./rig";

/** With no SpawnLocation, a character stands on whatever is under this point. */
const SKY = new Vector3(0, 100, 0);

function admits(pad: Node<SpawnLocation>, player: Node<Player>): boolean {
  if (!store.get(pad, "Enabled") || !tree.serviceOf(pad)?.class.isA.Workspace) return false;
  const isOwn = !store.get(player, "Neutral") && store.get(pad, "TeamColor") === store.get(player, "TeamColor");
  return isOwn || store.get(pad, "Neutral");
}

declare global {
  interface NodeState {
    teamTouch?: RBXScriptConnection;
  }
}

function watchTouches(pad: Node<SpawnLocation>): void {
  if (pad.teamTouch || !store.get(pad, "AllowTeamChangeOnTouch")) return;
  scheduler.spawn(scheduler.ENGINE, () => {
    pad.teamTouch = pad.object.Touched.Connect((part) => {
      const player = place.service("Players").object.GetPlayerFromCharacter(part.Parent);
      if (!player || !pad.object.AllowTeamChangeOnTouch || !pad.object.Enabled) return;
      player.TeamColor = pad.object.TeamColor;
      player.Neutral = pad.object.Neutral;
    });
  });
}

const pads = session.role === "server" ? liveSet("SpawnLocation", watchTouches) : (): Node<SpawnLocation>[] => [];

changes.observe((_, node, key) => {
  if (key === "AllowTeamChangeOnTouch" && session.role === "server") watchTouches(node as Node<SpawnLocation>);
});

export function choosePad(player: Node<Player>): Node<SpawnLocation> | undefined {
  const wanted = tree.nodeOf(store.get(player, "RespawnLocation"));
  if (wanted && admits(wanted, player)) return wanted;
  const open = pads().filter((pad) => admits(pad, player));
  return open.size() > 1 ? open[math.random(open.size()) - 1] : open[0];
}

function groundAtOrigin(): Vector3 {
  const [, hit] = pcall(() => place.service("Workspace").object.Raycast(SKY, SKY.mul(-2)));
  return typeIs(hit, "RaycastResult") ? hit.Position : Vector3.zero;
}

function rootHeight(humanoid: Humanoid | undefined): number {
  if (!humanoid?.RootPart || humanoid.RigType === Enum.HumanoidRigType.R6)
    return ROOT_HEIGHT + (humanoid?.HipHeight ?? 0);
  return humanoid.HipHeight + humanoid.RootPart.Size.Y / 2;
}

export function moveToPad(character: Model, pad: SpawnLocation | undefined): void {
  const humanoid = character.FindFirstChildOfClass("Humanoid");
  const ground = pad ? pad.Position.add(Vector3.yAxis.mul(pad.Size.Y / 2)) : groundAtOrigin();
  const facing = CFrame.Angles(0, pad ? math.rad(pad.Orientation.Y) : 0, 0);
  const pivot = character.GetPivot();
  const rootToPivot = (humanoid?.RootPart?.CFrame ?? pivot).ToObjectSpace(pivot);
  character.PivotTo(facing.add(ground.add(Vector3.yAxis.mul(rootHeight(humanoid)))).mul(rootToPivot));
}

export function protect(character: Node, pad: Node<SpawnLocation>): void {
  const seconds = store.get(pad, "Duration");
  if (seconds <= 0) return;
  const field = store.create("ForceField", undefined, undefined, character);
  scheduler.spawn(scheduler.ENGINE, () => task.delay(seconds, () => tree.destroy(field)));
}
