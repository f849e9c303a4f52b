// https://create.roblox.com/docs/reference/engine/classes/BodyColors
import { define } from "../define";
import { brickColorOf } from "../property-specs";

define("BodyColors", {
  modelled: {
    HeadColor: brickColorOf("HeadColor3"),
    TorsoColor: brickColorOf("TorsoColor3"),
    LeftArmColor: brickColorOf("LeftArmColor3"),
    RightArmColor: brickColorOf("RightArmColor3"),
    LeftLegColor: brickColorOf("LeftLegColor3"),
    RightLegColor: brickColorOf("RightLegColor3"),
  },
});
