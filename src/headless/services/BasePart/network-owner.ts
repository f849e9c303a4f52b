// The server simulates every shared part, so an owner is only remembered.
import * as place from "../../luau/model/place";
import session from "../../luau/session";
import { assemblyOf, isGrounded } from "../JointInstance/assemblies";
import { isInWorkspace } from "../WorldRoot/presence";

declare global {
  interface NodeState {
    /** On an assembly's root, the owner that a script chose. */
    chosenOwner?: { player?: Player };
  }
}

function obstacleTo(part: Node): string | undefined {
  if (session.role === "client") return "Network Ownership API can only be called from the Server.";
  if (!isInWorkspace(part)) return "Can only call Network Ownership API on a part that is descendent of Workspace";
  return isGrounded(part)
    ? "Network Ownership API cannot be called on Anchored parts or parts welded to Anchored parts."
    : undefined;
}

function rootOf(part: Node): Node {
  const obstacle = obstacleTo(part);
  return obstacle === undefined ? assemblyOf(part).root : error(obstacle, 0);
}

export const OWNERSHIP: ClassMembers["BasePart"] = {
  CanSetNetworkOwnership: (part) => $tuple(obstacleTo(part) === undefined, obstacleTo(part)),
  SetNetworkOwner: (part, player) => {
    rootOf(part).chosenOwner = { player: player?.object };
  },
  SetNetworkOwnershipAuto: (part) => {
    rootOf(part).chosenOwner = undefined;
  },
  GetNetworkOwnershipAuto: (part) => rootOf(part).chosenOwner === undefined,
  GetNetworkOwner: (part) => {
    const { chosenOwner, parent } = rootOf(part);
    return chosenOwner ? chosenOwner.player : place.service("Players").object.GetPlayerFromCharacter(parent?.object);
  },
};
