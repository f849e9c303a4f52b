// https://create.roblox.com/docs/reference/engine/classes/ScrollingFrame
import * as store from "../../luau/model/store";
import { define } from "../define";
import { vectorReading } from "../GuiBase2d/readings";

define("ScrollingFrame", {
  modelled: {
    AbsoluteCanvasSize: vectorReading("AbsoluteCanvasSize"),
    AbsoluteWindowSize: vectorReading("AbsoluteWindowSize"),
    CanvasPosition: {
      ...vectorReading("CanvasPosition"),
      set: (frame, position) => store.set(frame, "CanvasPosition", position),
    },
  },
});
