import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { localPlayer } from "./joining";

export function localCharacter(): Node<Model> | undefined {
  const player = localPlayer();
  return player && tree.nodeOf(store.get(player, "Character"));
}

export function localHumanoid(): Humanoid | undefined {
  const character = localCharacter();
  return character && tree.childOfClass(character, "Humanoid")?.object;
}
