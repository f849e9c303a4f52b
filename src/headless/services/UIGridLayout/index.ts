// https://create.roblox.com/docs/reference/engine/classes/UIGridLayout
import { define } from "../define";
import { vectorReading } from "../GuiBase2d/readings";

define("UIGridLayout", {
  modelled: {
    AbsoluteCellCount: vectorReading("AbsoluteCellCount"),
    AbsoluteCellSize: vectorReading("AbsoluteCellSize"),
  },
});
