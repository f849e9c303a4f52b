// https://create.roblox.com/docs/reference/engine/classes/PluginToolbarButton
import { define, FIRED } from "../define";

define("PluginToolbarButton", {
  modelled: {
    Enabled: { initial: true },
    ClickableWhenViewportHidden: { initial: false },
    Icon: { initial: "" },
    Click: FIRED,
    SetActive: (button, isActive) => {
      button.isActive = isActive;
    },
  },
});
