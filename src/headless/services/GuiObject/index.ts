// https://create.roblox.com/docs/reference/engine/classes/GuiObject
import { define } from "../define";
import { brickColorOf } from "../property-specs";

define("GuiObject", {
  modelled: { BackgroundColor: brickColorOf("BackgroundColor3"), BorderColor: brickColorOf("BorderColor3") },
});
