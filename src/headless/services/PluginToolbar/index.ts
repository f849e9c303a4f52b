// https://create.roblox.com/docs/reference/engine/classes/PluginToolbar
import * as tree from "../../luau/model/tree";
import { define } from "../define";
import { plugins } from "../Plugin/loading";

declare global {
  interface NodeState {
    tooltip?: string;
    isActive?: boolean;
  }
}

define("PluginToolbar", {
  modelled: {
    CreateButton: (_, id, tooltip) => {
      const button = tree.create("PluginToolbarButton", id);
      button.tooltip = tooltip;
      button.isActive = false;
      plugins.buttons.push(button);
      return button.object;
    },
  },
});
