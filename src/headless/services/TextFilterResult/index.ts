// https://create.roblox.com/docs/reference/engine/classes/TextFilterResult
import { define } from "../define";
import { request } from "../web/backend";

const textAs = (method: string) => (result: Node) => {
  request("TextService", method);
  return result.filteredText;
};

define("TextFilterResult", {
  approximated: {
    GetChatForUserAsync: textAs("GetChatForUserAsync"),
    GetNonChatStringForBroadcastAsync: textAs("GetNonChatStringForBroadcastAsync"),
    GetNonChatStringForUserAsync: textAs("GetNonChatStringForUserAsync"),
  },
});
