// A player's use of a prompt or a click detector, which is heard on that client and on the server.
import * as host from "../../luau/host";
import * as place from "../../luau/model/place";
import * as replication from "../../luau/model/replication";
import * as tree from "../../luau/model/tree";
import session from "../../luau/session";
import { localPlayer, playerOfClient, serverId } from "./joining";

const ON_SERVICE: Partial<Record<EventName, EventName>> = {
  PromptButtonHoldBegan: "PromptButtonHoldBegan",
  PromptButtonHoldEnded: "PromptButtonHoldEnded",
  Triggered: "PromptTriggered",
  TriggerEnded: "PromptTriggerEnded",
};

function announce(node: Node, event: EventName, player: Node | undefined): void {
  tree.fire(node, event, player?.object);
  const shared = ON_SERVICE[event];
  if (shared !== undefined) tree.fire(place.service("ProximityPromptService"), shared, node.object, player?.object);
}

export function interact(node: Node, event: EventName): void {
  const [server, id] = [serverId(), replication.links.idOf(node.object)];
  if (server !== undefined && id !== undefined) host.post(server, "interaction", session.id, id, event);
  announce(node, event, localPlayer());
}

host.on.interaction = (client, id, event) => {
  const [node, player] = [tree.nodeOf(replication.links.objectOf(id)), playerOfClient(client)];
  if (node?.inGame && player) announce(node, event as EventName, player);
};
