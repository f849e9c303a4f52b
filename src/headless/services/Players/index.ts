// https://create.roblox.com/docs/reference/engine/classes/Players

import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { define, FIRED } from "../define";
import { findPlayer } from "./joining";

define("Players", {
  modelled: {
    LocalPlayer: { initial: store.NONE },
    PlayerAdded: FIRED,
    PlayerRemoving: FIRED,
    GetPlayers: (service) => tree.objects(tree.children(service), "Player"),
    GetPlayerByUserId: (_, id) => findPlayer((player) => store.get(player, "UserId") === id)?.object,
    GetPlayerFromCharacter: (_, model?: Node) =>
      model && findPlayer((player) => store.getNode(player, "Character") === model)?.object,
  },
});
