// https://create.roblox.com/docs/reference/engine/classes/GamePassService
import { define } from "../define";
import { owns } from "../web/accounts";
import { request, userIdOf } from "../web/backend";

define("GamePassService", {
  approximated: {
    PlayerHasPass: (_, player, id) => {
      request("GamePassService", "PlayerHasPass");
      return owns("pass", userIdOf(player), id);
    },
  },
});
