// https://create.roblox.com/docs/reference/engine/classes/Chat

import * as tree from "../../luau/model/tree";
import * as tuples from "../../luau/tuples";
import { define, FIRED } from "../define";
import { logCall, request } from "../web/backend";
import { filtered } from "../web/filter";

const filterAs = (method: string) => (_: Node, text: string) => {
  request("Chat", method);
  return filtered(text);
};

export const allowing = (service: ClassName, method: string) => (): boolean => {
  request(service, method);
  return true;
};

const callbacks = new Map<Enum.ChatCallbackType, Callback>();

define("Chat", {
  approximated: {
    Chatted: FIRED,
    Chat: (node, speaker, message, color = Enum.ChatColor.Blue) => {
      logCall("Chat", { speaker: speaker.object, message });
      tree.fire(node, "Chatted", speaker.object, message, color);
    },
    FilterStringAsync: filterAs("FilterStringAsync"),
    FilterStringForBroadcast: filterAs("FilterStringForBroadcast"),
    FilterStringForPlayerAsync: filterAs("FilterStringForPlayerAsync"),
    CanUserChatAsync: allowing("Chat", "CanUserChatAsync"),
    CanUsersChatAsync: allowing("Chat", "CanUsersChatAsync"),
    SetBubbleChatSettings: (_, settings) => logCall("SetBubbleChatSettings", { settings }),
    RegisterChatCallback: (_, kind, callback) => {
      callbacks.set(kind, callback);
    },
    InvokeChatCallback: (_, kind, args) => {
      const callback = callbacks.get(kind);
      return tuples.unpack(callback ? tuples.call(callback, args) : args);
    },
  },
});
