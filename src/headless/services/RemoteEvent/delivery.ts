// How the calls of remotes cross between the server and its clients.
import * as host from "../../luau/host";
import * as replication from "../../luau/model/replication";
import * as tree from "../../luau/model/tree";
import * as values from "../../luau/model/values";
import * as scheduler from "../../luau/scheduler";
import session from "../../luau/session";
import * as tuples from "../../luau/tuples";
import { playerOfClient, serverId } from "../Players/joining";

const MAX_QUEUED = 256;
const isServer = session.role === "server";

declare global {
  interface NodeState {
    /** The events that a remote has received while nothing was connected to it. */
    queuedEvents?: Tuple[];
  }
}

export function expectSide(side: Role, method: string): void {
  if (session.role !== side && session.role !== "edit") error(`${method} can only be called from the ${side}`, 0);
}

export const clientOf = (player: Node): number => player.client ?? error("The player is not in the game", 0);
export const server = (): number => serverId() ?? error("There is no server: remotes work only in a playtest", 0);

/** The remote that a peer names, unless that peer has left or this side lacks the remote. */
export function remoteFrom(peer: number, id: number | undefined): Node | undefined {
  return id === undefined || (isServer && !playerOfClient(peer))
    ? undefined
    : tree.nodeOf(replication.links.objectOf(id));
}

/** The arguments of a handler. On the server, the player comes first. */
export function argumentsFrom(peer: number, packed: WireValue[]): Tuple {
  const args = values.unpackAll(packed, replication.links);
  return isServer ? tuples.prepend(playerOfClient(peer)?.object, args) : args;
}

function send(peer: number, remote: Node, args: Tuple): void {
  host.post(
    peer,
    "remoteEvent",
    session.id,
    replication.links.idOf(remote.object),
    values.packAll(args, replication.links),
  );
}

function flush(remote: Node, signal: Signal): void {
  const queue = remote.queuedEvents;
  while (queue && queue.size() > 0 && signal.listeners.size() > 0) {
    tree.fireWith(remote, signal.name as EventName, queue.shift() as Tuple);
  }
}

function queuedEvent(side: Role): EventSpec<Instance> {
  return (remote, signal) => {
    signal.onConnect = () => {
      if (session.role !== side && session.role !== "edit") error(`${signal.name} can only be used on the ${side}`, 0);
      scheduler.later(() => flush(remote, signal));
    };
  };
}

host.on.remoteEvent = (peer, id, packed) => {
  const remote = remoteFrom(peer, id);
  if (!remote) return;
  remote.queuedEvents ??= [];
  if (remote.queuedEvents.size() < MAX_QUEUED) remote.queuedEvents.push(argumentsFrom(peer, packed));
  flush(remote, tree.signal(remote, isServer ? "OnServerEvent" : "OnClientEvent"));
};

export const REMOTE_EVENT_MEMBERS = {
  OnServerEvent: queuedEvent("server"),
  OnClientEvent: queuedEvent("client"),
  FireServer: (remote: Node, args: Tuple): void => {
    expectSide("client", "FireServer");
    send(server(), remote, args);
  },
  FireClient: (remote: Node, player: Node, args: Tuple): void => {
    expectSide("server", "FireClient");
    // Games often tell a player something as it leaves, and Roblox drops that quietly.
    if (player.client !== undefined) send(player.client, remote, args);
  },
  FireAllClients: (remote: Node, args: Tuple): void => {
    expectSide("server", "FireAllClients");
    for (const client of replication.clients) send(client, remote, args);
  },
};
