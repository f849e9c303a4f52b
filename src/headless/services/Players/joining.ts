// Players joining and leaving a playtest.
import * as host from "../../luau/host";
import * as changes from "../../luau/model/changes";
import * as place from "../../luau/model/place";
import * as replication from "../../luau/model/replication";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import session from "../../luau/session";
import { assignTeam } from "../Team/membership";

declare global {
  interface NodeState {
    /** On the server, the id of a player's DataModel while that player is in the game. */
    client?: number;
    exitReason?: Enum.PlayerExitReason;
    isLeaving?: boolean;
  }
}

/** Each is called on the server with the id of a client that has left. */
export const leaveListeners: ((client: number) => void)[] = [];
let joined = 0;
let server: number | undefined;

/** Only a playtest with players pays for compiling this. */
const playing = () => require("services/Players/playing" as never) as typeof import("./playing");

/** On a client, the id of the server's DataModel. */
export const serverId = (): number | undefined => server;

export const localPlayer = (): Node<Player> | undefined =>
  tree.nodeOf(store.get(place.service("Players"), "LocalPlayer"));

export function findPlayer(matches: (player: Node<Player>) => boolean): Node<Player> | undefined {
  for (let child = place.service("Players").first; child; child = child.next) {
    if (tree.isA(child, "Player") && matches(child)) return child;
  }
  return undefined;
}

export const playerOfClient = (client: number): Node<Player> | undefined =>
  findPlayer((player) => player.client === client);

export const playerOfCharacter = (model: Node | undefined): Node<Player> | undefined =>
  model && findPlayer((player) => store.getNode(player, "Character") === model);

export function becomeClient(from: number, player: Node<Player>): void {
  server = from;
  store.set(place.service("Players"), "LocalPlayer", player.object);
  playing().startClient(player);
}

const FROM_STARTER_PLAYER = [
  "AutoJumpEnabled",
  "CameraMaxZoomDistance",
  "CameraMinZoomDistance",
  "CameraMode",
  "DevCameraOcclusionMode",
  "DevComputerMovementMode",
  "DevTouchMovementMode",
  "HealthDisplayDistance",
  "NameDisplayDistance",
] as const;

host.on.join = (client, number = ++joined) => {
  const { loadCharacter } = playing();
  const name = `Player${number}`;
  const service = place.service("Players");
  const player = store.create("Player", name, { UserId: -number, CharacterAppearanceId: -number, DisplayName: name });
  player.client = client;
  for (const setting of FROM_STARTER_PLAYER)
    store.set(player, setting, store.get(place.service("StarterPlayer"), setting));
  assignTeam(player);
  for (const className of ["PlayerGui", "Backpack", "StarterGear"] as const)
    store.create(className, undefined, undefined, player);
  tree.move(player, service);
  host.post(client, "welcome", session.id, replication.admit(client), player.id);
  task.wait(session.quirks.spawnSeconds);
  if (player.client !== undefined && !store.get(player, "Character") && store.get(service, "CharacterAutoLoads"))
    loadCharacter(player);
};

function announceLeaving(player: Node, service: Node): void {
  if (player.isLeaving) return;
  player.isLeaving = true;
  tree.fire(service, "PlayerRemoving", player.object, player.exitReason ?? Enum.PlayerExitReason.Unknown);
}

host.on.leave = (client) => {
  const player = playerOfClient(client);
  const index = replication.clients.indexOf(client);
  if (index >= 0) replication.clients.remove(index);
  for (const listener of leaveListeners) listener(client);
  if (!player) return;
  announceLeaving(player, place.service("Players"));
  player.client = undefined;
  playing().removeCharacter(player);
  tree.move(player, undefined);
};

changes.observe((kind, node, key, old, value) => {
  if (!node.class.isA.Player) return;
  if (kind === "parent") {
    const [from, to] = [old as Node | undefined, value as Node | undefined];
    if (to?.class.isA.Players) tree.fire(to, "PlayerAdded", node.object);
    else if (from?.class.isA.Players) announceLeaving(node, from);
  } else if (kind === "property" && key === "Character") {
    if (tree.nodeOf(old)) tree.fire(node, "CharacterRemoving", old);
    if (tree.nodeOf(value)) tree.fire(node, "CharacterAdded", value);
  }
});
