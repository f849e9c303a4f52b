// What a server or a client loads once there is a player.
import * as place from "../../luau/model/place";
import "../Animator/tracks";
import "./interactions";
import * as character from "../Player/character";
import { watchGear } from "../Tool/holding";

export const { loadCharacter, removeCharacter } = character;

export function startClient(player: Node<Player>): void {
  const holder = place.ensureChild(player, "PlayerScripts");
  character.copyChildren(place.ensureChild(place.service("StarterPlayer"), "StarterPlayerScripts"), holder);
  (require("services/PlayerScripts/defaults" as never) as typeof import("../PlayerScripts/defaults")).addDefaultScripts(
    player,
    holder,
  );
}

watchGear();
