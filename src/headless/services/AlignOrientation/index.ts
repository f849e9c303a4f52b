// https://create.roblox.com/docs/reference/engine/classes/AlignOrientation
import { define } from "../define";
import { frameView } from "../frame-views";

define("AlignOrientation", {
  modelled: { PrimaryAxis: frameView("CFrame", "right"), SecondaryAxis: frameView("CFrame", "up") },
});
