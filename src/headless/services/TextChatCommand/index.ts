// https://create.roblox.com/docs/reference/engine/classes/TextChatCommand
import { define, FIRED } from "../define";

define("TextChatCommand", { modelled: { Triggered: FIRED } });
