// https://create.roblox.com/docs/reference/engine/classes/Tool
import * as store from "../../luau/model/store";
import { define, FIRED } from "../define";
import { frameView } from "../frame-views";
import { useTool } from "./holding";

define("Tool", {
  modelled: {
    Grip: { changed: (tool, grip) => tool.grip && store.set(tool.grip, "C1", grip) },
    GripPos: frameView("Grip", "position"),
    GripForward: frameView("Grip", "forward"),
    GripRight: frameView("Grip", "right"),
    GripUp: frameView("Grip", "up"),
    Equipped: FIRED,
    Unequipped: FIRED,
    Activated: FIRED,
    Deactivated: FIRED,
    Activate: (tool) => useTool(tool, "Activated"),
    Deactivate: (tool) => useTool(tool, "Deactivated"),
  },
});
