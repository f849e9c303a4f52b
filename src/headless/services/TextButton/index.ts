// https://create.roblox.com/docs/reference/engine/classes/TextButton
import { define } from "../define";
import { TEXT_MEASURES, TEXT_MEMBERS } from "../TextLabel";

define("TextButton", { modelled: TEXT_MEMBERS, approximated: TEXT_MEASURES });
