// https://create.roblox.com/docs/reference/engine/classes/TextBox
import { define } from "../define";
import { TEXT_MEMBERS } from "../TextLabel";

define("TextBox", { modelled: TEXT_MEMBERS });
