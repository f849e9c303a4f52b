// https://create.roblox.com/docs/reference/engine/classes/GuiBase3d
import { define } from "../define";
import { brickColorOf } from "../property-specs";

define("GuiBase3d", { modelled: { Color: brickColorOf("Color3") } });
