// Events of a service that fire on the server and on a player's client alike.
import * as host from "../../luau/host";
import * as place from "../../luau/model/place";
import * as replication from "../../luau/model/replication";
import * as tree from "../../luau/model/tree";
import * as values from "../../luau/model/values";
import session from "../../luau/session";
import { serverId } from "../Players/joining";

host.on.serviceEvent = (className, event, args) =>
  tree.fireWith(place.service(className as ClassName), event as EventName, values.unpackAll(args, replication.links));

export function fireOnBothSides(player: Node, className: ClassName, event: EventName, args: Tuple): void {
  tree.fireWith(place.service(className), event, args);
  const peer = session.role === "server" ? player.client : serverId();
  if (peer !== undefined) host.post(peer, "serviceEvent", className, event, values.packAll(args, replication.links));
}
