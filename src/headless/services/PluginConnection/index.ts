// https://create.roblox.com/docs/reference/engine/classes/PluginConnection
import * as host from "../../luau/host";
import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import session from "../../luau/session";
import * as signals from "../../luau/signal";
import { define } from "../define";

declare global {
  interface NodeState {
    /** The id of the DataModel at the other end of a PluginConnection. */
    peer?: number;
    inbox?: (string | buffer)[];
  }
}

export const TARGET_TYPE =
  session.role === "edit" ? Enum.PluginConnectionTargetType.Test : Enum.PluginConnectionTargetType.Edit;
export const connections: Node[] = [];

const connectionTo = (peer: number): Node | undefined => connections.find((connection) => connection.peer === peer);

function isBound(connection: Node): boolean {
  const [listener] = tree.signal(connection, "message received").listeners;
  return listener !== undefined && !scheduler.isStopped(listener.context);
}

function deliver(connection: Node): void {
  const { inbox = [] } = connection;
  while (inbox.size() > 0 && isBound(connection)) tree.fire(connection, "message received", inbox.shift());
}

host.on.connected = (peer, targetId) => {
  const connection = store.create("PluginConnection", undefined, { TargetId: targetId }) as Node<unknown> as Node;
  connection.peer = peer;
  connection.inbox = [];
  connections.push(connection);
  tree.fire(place.service("PluginConnectionService"), "Connected", connection.object);
};

host.on.disconnected = (peer) => {
  const connection = connectionTo(peer);
  if (!connection) return;
  connections.remove(connections.indexOf(connection));
  store.set(connection, "Connected", false);
};

host.on.pluginMessage = (peer, message, isBuffer) => {
  const connection = connectionTo(peer);
  if (!connection) return;
  connection.inbox?.push(isBuffer ? buffer.fromstring(message as string) : message);
  deliver(connection);
};

define("PluginConnection", {
  modelled: {
    Connected: { initial: true },
    Type: { initial: TARGET_TYPE },
    TargetId: { initial: "" },
    SendMessage: (connection, message) => {
      if (!typeIs(message, "string") && !typeIs(message, "buffer"))
        error("The message must be a string or a buffer", 0);
      if (!store.get(connection, "Connected")) error("The PluginConnection is not connected", 0);
      if ((typeIs(message, "string") ? message.size() : buffer.len(message)) > session.quirks.pluginMessageBytes)
        error("The message is too large", 0);
      host.post(connection.peer as number, "pluginMessage", session.id, message, typeIs(message, "buffer"));
    },
    BindToMessage: (node: Node<unknown>, callback) => {
      const connection = node as Node;
      if (isBound(connection)) error("A callback is already bound to this PluginConnection", 0);
      const signal = tree.signal(connection, "message received");
      signals.release(signal);
      const binding = signals.connect(signal, callback);
      deliver(connection);
      return binding;
    },
  },
});
