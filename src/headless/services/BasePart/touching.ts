// Touched and TouchEnded. The simulation looks only for the touches that something waits for.
import * as host from "../../luau/host";
import * as tree from "../../luau/model/tree";
import session from "../../luau/session";
import { serverId } from "../Players/joining";
import { sharedNode } from "../Workspace/ownership";
import { noteChanged } from "../WorldRoot/mirror";

/** Each is told of both orders of a pair that begins to touch. */
export const touchListeners: ((part: Node, other: Node) => void)[] = [];
export const watching = { hasOwnParts: false };

export function watchTouches(part: Node): void {
  if (part.isWatched || session.role === "edit") return;
  part.isWatched = true;
  noteChanged(part);
  if (part.serverId === undefined) watching.hasOwnParts = true;
  else host.post(serverId() as number, "watchTouches", part.serverId);
}

export function touchEvent(part: Node, signal: Signal): void {
  signal.onConnect = () => watchTouches(part);
}

function announce(part: Node, other: Node): void {
  tree.fire(part, "Touched", other.object);
  const humanoid = part.isWatched && part.parent && tree.childOfClass(part.parent, "Humanoid");
  if (humanoid && other.parent !== part.parent) tree.fire(humanoid, "Touched", other.object, part.object);
  for (const listener of touchListeners) listener(part, other);
}

export function fireTouches(touched: number[], parted: number[], partOf: (id: number) => Node | undefined): void {
  for (const ids of [parted, touched]) {
    for (let at = 0; at < ids.size(); at += 2) {
      const [a, b] = [partOf(ids[at]), partOf(ids[at + 1])];
      if (!a || !b) continue;
      const fire =
        ids === touched ? announce : (part: Node, other: Node) => tree.fire(part, "TouchEnded", other.object);
      fire(a, b);
      fire(b, a);
    }
  }
}

host.on.touches = (touched, parted) => fireTouches(touched, parted, sharedNode);
host.on.watchTouches = (id) => {
  const part = sharedNode(id);
  if (part) watchTouches(part);
};
