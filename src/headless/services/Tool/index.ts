// https://create.roblox.com/docs/reference/engine/classes/Tool
import { define } from "../define";
import { frameView } from "../frame-views";

define("Tool", {
  modelled: {
    GripPos: frameView("Grip", "position"),
    GripForward: frameView("Grip", "forward"),
    GripRight: frameView("Grip", "right"),
    GripUp: frameView("Grip", "up"),
  },
});
