// https://create.roblox.com/docs/reference/engine/classes/PlayerGui
import * as tree from "../../luau/model/tree";
import { define, FIRED } from "../define";
import { screen } from "../GuiBase2d/screen";

declare global {
  interface NodeState {
    topbarTransparency?: number;
  }
}

define("PlayerGui", {
  modelled: {
    CurrentScreenOrientation: {
      get: () =>
        screen().height > screen().width ? Enum.ScreenOrientation.Portrait : Enum.ScreenOrientation.LandscapeLeft,
    },
  },
  approximated: {
    TopbarTransparencyChangedSignal: FIRED,
    GetTopbarTransparency: (gui) => gui.topbarTransparency ?? 0.5,
    SetTopbarTransparency: (gui, transparency) => {
      gui.topbarTransparency = math.clamp(transparency, 0, 1);
      tree.fire(gui, "TopbarTransparencyChangedSignal", gui.topbarTransparency);
    },
  },
});
