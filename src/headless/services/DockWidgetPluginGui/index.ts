// https://create.roblox.com/docs/reference/engine/classes/DockWidgetPluginGui
import { define } from "../define";

define("DockWidgetPluginGui", { modelled: { HostWidgetWasRestored: { get: () => false } } });
