// A player's team follows from TeamColor and Neutral, which are what replicates.

import * as changes from "../../luau/model/changes";
import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";

declare global {
  interface NodeState {
    /** The team that a player was last announced to be on. */
    team?: Node;
  }
}

export function allTeams(): Team[] {
  const service = tree.childOfClass(place.dataModel, "Teams");
  return service ? tree.objects(tree.children(service), "Team") : [];
}

export function teamOf(player: Node<Player>): Team | undefined {
  if (store.get(player, "Neutral")) return undefined;
  return allTeams().find((team) => team.TeamColor === store.get(player, "TeamColor"));
}

export function setTeam(player: Node<Player>, team: Team | undefined): void {
  if (team) store.set(player, "TeamColor", team.TeamColor);
  store.set(player, "Neutral", team === undefined);
  if (!team) store.set(player, "TeamColor", BrickColor.White());
}

/** Puts a player who is about to join on the smallest team that takes newcomers. */
export function assignTeam(player: Node<Player>): void {
  player.edits = { ...player.edits, TeamColor: BrickColor.White(), Neutral: true };
  let smallest: Team | undefined;
  for (const team of allTeams()) {
    if (team.AutoAssignable && (!smallest || team.GetPlayers().size() < smallest.GetPlayers().size())) smallest = team;
  }
  setTeam(player, smallest);
}

changes.observe((kind, node, key) => {
  if (!(kind === "parent" || key === "TeamColor" || key === "Neutral") || !node.class.isA.Player) return;
  const [old, team] = [node.team, node.inGame ? tree.nodeOf(teamOf(node as Node<Player>)) : undefined];
  if (old === team) return;
  node.team = team;
  if (old) tree.fire(old, "PlayerRemoved", node.object);
  if (team) tree.fire(team, "PlayerAdded", node.object);
});
