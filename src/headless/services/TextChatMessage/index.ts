// https://create.roblox.com/docs/reference/engine/classes/TextChatMessage
import * as store from "../../luau/model/store";
import { define } from "../define";

const [TEXT, NOTHING] = [{ initial: "" }, { initial: store.NONE }];

define("TextChatMessage", {
  modelled: {
    MessageId: TEXT,
    Text: TEXT,
    Metadata: TEXT,
    PrefixText: TEXT,
    Translation: TEXT,
    Status: { initial: Enum.TextChatMessageStatus.Unknown },
    Timestamp: NOTHING,
    TextChannel: NOTHING,
    TextSource: NOTHING,
  },
});
