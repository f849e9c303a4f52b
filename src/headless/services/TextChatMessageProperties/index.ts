// https://create.roblox.com/docs/reference/engine/classes/TextChatMessageProperties
import { define } from "../define";

const TEXT = { initial: "" };

define("TextChatMessageProperties", { modelled: { Text: TEXT, PrefixText: TEXT, Translation: TEXT } });
