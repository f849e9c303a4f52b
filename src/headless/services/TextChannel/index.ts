// https://create.roblox.com/docs/reference/engine/classes/TextChannel
import * as host from "../../luau/host";
import * as place from "../../luau/model/place";
import * as replication from "../../luau/model/replication";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import session from "../../luau/session";
import * as signals from "../../luau/signal";
import { define, FIRED } from "../define";
import { findPlayer, serverId } from "../Players/joining";
import { addSource, decorated, newMessage, show, sourceIn } from "../TextChatService/messages";
import { expectServer, request, userIdOf } from "../web/backend";

const MAX_LENGTH = 200;
let sent = 0;

function localPlayer(method: string): Node {
  return (
    store.getNode(place.service("Players"), "LocalPlayer") ?? error(`${method} can only be called from the client`, 0)
  );
}

define("TextChannel", {
  modelled: {
    MessageReceived: FIRED,
    AddUserAsync: (channel, userId): LuaTuple<[Instance | undefined, boolean]> => {
      expectServer("AddUserAsync");
      request("TextChatService", "AddUserAsync");
      const player = findPlayer((each) => userIdOf(each) === userId);
      const isNew = player !== undefined && !sourceIn(channel, player);
      return $tuple(player && addSource(channel, player).object, isNew);
    },
  },
  approximated: {
    DisplaySystemMessage: (channel, text, metadata?: string) => {
      localPlayer("DisplaySystemMessage");
      return show(channel, { id: `0-${++sent}`, userId: 0, text, metadata: metadata ?? "" });
    },
    SendAsync: (channel, text, metadata?: string) => {
      const player = localPlayer("SendAsync");
      const line = { id: `${userIdOf(player)}-${++sent}`, userId: userIdOf(player), text, metadata: metadata ?? "" };
      const source = sourceIn(channel, player);
      if (!source || !store.get(source, "CanSend"))
        return newMessage(channel, line, Enum.TextChatMessageStatus.InvalidTextChannelPermissions).object;
      if (math.max(text.size(), line.metadata.size()) > MAX_LENGTH)
        return newMessage(channel, line, Enum.TextChatMessageStatus.MessageTooLong).object;
      let message = decorated(channel, newMessage(channel, line, Enum.TextChatMessageStatus.Sending));
      tree.fire(place.service("TextChatService"), "SendingMessage", message);
      const echo = signals.connect(tree.signal(channel, `echo ${line.id}`), (shown: TextChatMessage) => {
        message = shown;
      });
      host.post(serverId() as number, "chatSent", session.id, replication.links.idOf(channel.object), line);
      request("TextChatService", "SendAsync");
      echo.Disconnect();
      return message;
    },
  },
});
