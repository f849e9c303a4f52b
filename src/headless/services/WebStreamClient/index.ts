// https://create.roblox.com/docs/reference/engine/classes/WebStreamClient
import * as host from "../../luau/host";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { define, FIRED } from "../define";

declare global {
  interface NodeState {
    socket?: number;
  }
}

const State = Enum.WebStreamClientState;
const STATE_AFTER = { Opened: State.Open, Error: State.Error, Closed: State.Closed };
const streams = new Map<number, Node<WebStreamClient>>();

export function openStream(request: OutgoingRequest): WebStreamClient {
  const stream = tree.create("WebStreamClient");
  stream.socket = host.call("openSocket", request);
  streams.set(stream.socket, stream);
  return stream.object;
}

host.on.socket = (socket, event, first, second) => {
  const stream = streams.get(socket);
  if (!stream) return;
  if (event === "Closed" || event === "Error") streams.delete(socket);
  if (event !== "MessageReceived") store.set(stream, "ConnectionState", STATE_AFTER[event]);
  if (event === "Closed") tree.fire(stream, event);
  else if (event === "MessageReceived") tree.fire(stream, event, first);
  else tree.fire(stream, event, first, second);
};

define("WebStreamClient", {
  modelled: {
    ConnectionState: { initial: State.Connecting },
    Opened: FIRED,
    MessageReceived: FIRED,
    Error: FIRED,
    Closed: FIRED,
    Send: (stream, text) => {
      if (store.get(stream, "ConnectionState") !== State.Open) error("WebStreamClient is not open", 0);
      host.call("sendOnSocket", stream.socket as number, text);
    },
    Close: (stream) => {
      host.call("closeSocket", stream.socket as number);
      host.on.socket(stream.socket as number, "Closed");
    },
  },
});
