// https://create.roblox.com/docs/reference/engine/classes/PluginGui
import { define, FIRED } from "../define";

declare global {
  interface NodeState {
    onClose?: Callback;
  }
}

// No person drags onto, focuses or closes a headless widget, so these events have no cause to fire.
define("PluginGui", {
  modelled: { Title: { initial: "" } },
  approximated: {
    BindToClose: (gui, callback) => {
      gui.onClose = callback;
    },
    GetRelativeMousePosition: () => Vector2.zero,
    WindowFocused: FIRED,
    WindowFocusReleased: FIRED,
    PluginDragDropped: FIRED,
    PluginDragEntered: FIRED,
    PluginDragLeft: FIRED,
    PluginDragMoved: FIRED,
  },
});
