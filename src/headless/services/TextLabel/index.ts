// https://create.roblox.com/docs/reference/engine/classes/TextLabel
import { define } from "../define";
import { aliasOf, brickColorOf } from "../property-specs";

/** What TextLabel, TextButton and TextBox have in common. */
export const TEXT_MEMBERS = { TextColor: brickColorOf("TextColor3"), TextWrap: aliasOf<boolean>("TextWrapped") };

define("TextLabel", { modelled: TEXT_MEMBERS });
