// https://create.roblox.com/docs/reference/engine/classes/VoiceChatService
import { define } from "../define";
import { request } from "../web/backend";

define("VoiceChatService", {
  approximated: {
    // A test's players have no microphone.
    IsVoiceEnabledForUserIdAsync: () => {
      request("VoiceChatService", "IsVoiceEnabledForUserIdAsync");
      return false;
    },
  },
});
