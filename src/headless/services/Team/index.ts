// https://create.roblox.com/docs/reference/engine/classes/Team
import * as place from "../../luau/model/place";
import { define, FIRED } from "../define";

define("Team", {
  modelled: {
    Score: { initial: 0 },
    PlayerAdded: FIRED,
    PlayerRemoved: FIRED,
    GetPlayers: (team) =>
      place
        .service("Players")
        .object.GetPlayers()
        .filter((player) => player.Team === team.object),
  },
});
