// https://create.roblox.com/docs/reference/engine/classes/RemoteFunction
import * as host from "../../luau/host";
import * as replication from "../../luau/model/replication";
import * as values from "../../luau/model/values";
import * as scheduler from "../../luau/scheduler";
import session from "../../luau/session";
import * as tuples from "../../luau/tuples";
import { invokeCallback } from "../BindableFunction";
import { define } from "../define";
import { leaveListeners } from "../Players/joining";
import { argumentsFrom, clientOf, expectSide, remoteFrom, server } from "../RemoteEvent/delivery";

const { links } = replication;
const invocations = new Map<number, { thread: thread; peer: number }>();
let lastTicket = 0;

function finish(ticket: number, results: Tuple): void {
  const invocation = invocations.get(ticket);
  invocations.delete(ticket);
  if (invocation) scheduler.resume(invocation.thread, results);
}

function invoke(peer: number, remote: Node, args: Tuple): Tuple {
  const ticket = ++lastTicket;
  host.post(peer, "remoteInvoke", session.id, links.idOf(remote.object), ticket, values.packAll(args, links));
  invocations.set(ticket, { thread: coroutine.running(), peer });
  return tuples.results(coroutine.yield()[0] as Tuple);
}

host.on.remoteInvoke = (peer, id, ticket, packed) => {
  const remote = remoteFrom(peer, id);
  if (!remote) return;
  const results = invokeCallback(
    remote,
    session.role === "server" ? "OnServerInvoke" : "OnClientInvoke",
    argumentsFrom(peer, packed),
  );
  host.post(peer, "remoteResult", ticket, values.packAll(results, links));
};

host.on.remoteResult = (ticket, packed) => finish(ticket, values.unpackAll(packed, links));

leaveListeners.push((client) => {
  for (const [ticket, { peer }] of table.clone(invocations)) {
    if (peer === client) finish(ticket, tuples.pack(false, "The client has disconnected"));
  }
});

define("RemoteFunction", {
  modelled: {
    InvokeServer: (remote, args) => {
      expectSide("client", "InvokeServer");
      return tuples.unpack(invoke(server(), remote, args));
    },
    InvokeClient: (remote, player, args) => {
      expectSide("server", "InvokeClient");
      return tuples.unpack(invoke(clientOf(player), remote, args));
    },
  },
});
