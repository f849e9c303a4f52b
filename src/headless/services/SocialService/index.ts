// https://create.roblox.com/docs/reference/engine/classes/SocialService
import * as tree from "../../luau/model/tree";
import { define, FIRED } from "../define";
import { logCall, request } from "../web/backend";

define("SocialService", {
  approximated: {
    CanSendGameInviteAsync: () => {
      request("SocialService", "CanSendGameInviteAsync");
      return true;
    },
    // A test's players have no friends, so the prompt closes with nobody invited.
    PromptGameInvite: (node, player) => {
      logCall("PromptGameInvite", { player: player.object });
      task.delay(0, () => tree.fire(node, "GameInvitePromptClosed", player.object, []));
    },
    GameInvitePromptClosed: FIRED,
  },
});
