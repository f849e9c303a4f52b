// https://create.roblox.com/docs/reference/engine/classes/UIGridStyleLayout
import { define } from "../define";
import { readLayout } from "../GuiBase2d/mirror";
import { vectorReading, WATCHING_MEMBERS } from "../GuiBase2d/readings";

define("UIGridStyleLayout", {
  modelled: {
    ...WATCHING_MEMBERS,
    AbsoluteContentSize: vectorReading("AbsoluteContentSize"),
    ApplyLayout: (layout) => {
      readLayout(layout, "AbsoluteContentSize");
    },
  },
});
