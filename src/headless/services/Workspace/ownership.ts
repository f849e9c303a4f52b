// The server simulates all that is shared. What a client does to its own character and vehicle is carried out there.
import * as host from "../../luau/host";
import * as changes from "../../luau/model/changes";
import * as place from "../../luau/model/place";
import * as replication from "../../luau/model/replication";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as values from "../../luau/model/values";
import session from "../../luau/session";
import { isGrounded } from "../JointInstance/assemblies";
import { playerOfClient, serverId } from "../Players/joining";

type OwnerCall = (node: Node, ...args: never[]) => void;

const calls = new Map<string, OwnerCall>();

/** Whether this DataModel's own simulation moves it. */
export const isSimulatedHere = (node: Node): boolean => session.role !== "edit" && node.serverId === undefined;

/** On a client, whether it is in the player's character, or in the vehicle that the player drives. */
export function isOwned(node: Node): boolean {
  const player = store.getNode(place.service("Players"), "LocalPlayer");
  const character = player && store.getNode(player, "Character");
  if (!character || node.serverId === undefined) return false;
  if (tree.isInside(node, character)) return true;
  const humanoid = tree.childOfClass(character, "Humanoid");
  const seat = humanoid && store.getNode(humanoid, "SeatPart");
  if (!seat?.class.isA.VehicleSeat) return false;
  let vehicle = seat;
  while (vehicle.parent && !vehicle.parent.class.isA.Workspace && vehicle.parent.class.isA.Model)
    vehicle = vehicle.parent;
  return node === seat || (tree.isInside(node, vehicle) && !(node.class.isA.BasePart && isGrounded(node)));
}

/** Makes a function run where the node is simulated. From a client that does not own the node, it does nothing. */
export function whereSimulated<T, Args extends unknown[]>(
  name: string,
  body: (node: Node<T>, ...args: Args) => void,
): (node: Node<T>, ...args: Args) => void {
  calls.set(name, body as never);
  const run = body as Callback;
  return ((node: Node, a: unknown, b: unknown, c: unknown) => {
    if (node.serverId === undefined) run(node, a, b, c);
    else if (isOwned(node)) {
      const args = [
        values.pack(a, replication.links),
        values.pack(b, replication.links),
        values.pack(c, replication.links),
      ];
      host.post(serverId() as number, "ownerCall", session.id, node.serverId, name, args);
    }
  }) as never;
}

export const sharedNode = (id: number): Node | undefined => tree.nodeOf(replication.links.objectOf(id));

host.on.ownerCall = (client, id, name, packed) => {
  const [node, args] = [sharedNode(id), values.unpackAll(packed, replication.links)];
  const run = calls.get(name) as Callback;
  if (node && playerOfClient(client)) run(node, args[1], args[2], args[3]);
};

/** By event, what a client does before it fires one that the server sent. */
export const beforeSimulatedEvent = new Map<string, (node: Node, args: Tuple) => void>();

/** Fires an event of the simulation here and on every client. */
export function fireEverywhere(node: Node, event: EventName, first?: unknown, second?: unknown): void {
  tree.fire(node, event, first, second);
  if (session.role !== "server") return;
  const args = [values.pack(first, replication.links), values.pack(second, replication.links)];
  for (const client of replication.clients) host.post(client, "simulatedEvent", node.id, event, args);
}

host.on.simulatedEvent = (id, event, packed) => {
  const [node, args] = [sharedNode(id), values.unpackAll(packed, replication.links)];
  if (!node) return;
  beforeSimulatedEvent.get(event)?.(node, args);
  tree.fire(node, event as EventName, args[1], args[2]);
};

const SHARED_BY_OWNER = new Set<string>([
  ...["CFrame", "Velocity", "RotVelocity", "Anchored", "Jump", "Sit", "PlatformStand"],
  ...["Throttle", "ThrottleFloat", "Steer", "SteerFloat"],
]);
const setAsOwner = whereSimulated("set", (node: Node, name: "Jump", value: boolean) => store.set(node, name, value));

export function shareOwnedProperties(): void {
  changes.observe((kind, node, key = "", _, value) => {
    if (kind !== "property" || !SHARED_BY_OWNER.has(key) || node.serverId === undefined || replication.isApplying())
      return;
    if (node.class.isA.BasePart || node.class.isA.Humanoid) setAsOwner(node, key as "Jump", value as boolean);
  });
}
