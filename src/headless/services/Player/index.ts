// https://create.roblox.com/docs/reference/engine/classes/Player
import * as host from "../../luau/host";
import session from "../../luau/session";
import { define, FIRED } from "../define";
import { setTeam, teamOf } from "../Team/membership";
import { loadCharacter } from "./character";

define("Player", {
  modelled: {
    UserId: { initial: 0 },
    DisplayName: { initial: "" },
    AccountAge: { initial: 0 },
    Team: { from: ["TeamColor", "Neutral"], get: teamOf, set: setTeam },
    CharacterAdded: FIRED,
    CharacterRemoving: FIRED,
    LoadCharacter: loadCharacter,
    LoadCharacterAsync: loadCharacter,
    Kick: (player) => host.call("removeClient", player.client ?? session.id),
  },
});
