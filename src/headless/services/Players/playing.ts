// What a server or a client loads once there is a player.
import * as place from "../../luau/model/place";
import * as character from "../Player/character";
import { watchGear } from "../Tool/holding";

export const { loadCharacter, removeCharacter } = character;

export function startClient(player: Node<Player>): void {
  const starter = place.ensureChild(place.service("StarterPlayer"), "StarterPlayerScripts");
  character.copyChildren(starter, place.ensureChild(player, "PlayerScripts"));
}

watchGear();
