// https://create.roblox.com/docs/reference/engine/classes/TextChatService
import * as tree from "../../luau/model/tree";
import * as tuples from "../../luau/tuples";
import { allowing } from "../Chat";
import { define, FIRED } from "../define";
import { request } from "../web/backend";
import { askForStyle, newMessage } from "./messages";

define("TextChatService", {
  modelled: { MessageReceived: FIRED, SendingMessage: FIRED },
  approximated: {
    BubbleDisplayed: FIRED,
    DisplayBubble: (node, speaker, text) => {
      const message = newMessage(
        undefined,
        { id: "", userId: 0, text, metadata: "" },
        Enum.TextChatMessageStatus.Success,
      );
      askForStyle("OnBubbleAdded", tuples.pack(message.object, speaker.object));
      tree.fire(node, "BubbleDisplayed", speaker.object, message.object);
    },
    CanUserChatAsync: allowing("TextChatService", "CanUserChatAsync"),
    CanUsersChatAsync: allowing("TextChatService", "CanUsersChatAsync"),
    CanUsersDirectChatAsync: (_, _userId, userIds) => {
      request("TextChatService", "CanUsersDirectChatAsync");
      return [...userIds];
    },
  },
});
