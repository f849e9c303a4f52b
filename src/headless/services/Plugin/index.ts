// https://create.roblox.com/docs/reference/engine/classes/Plugin

import * as host from "../../luau/host";
import * as json from "../../luau/json";
import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { define, FIRED } from "../define";
import { openDocument } from "../ScriptEditorService";

const USUAL_WIDGET_SIZE = 300;
let activation: { isExclusive: boolean } | undefined;

function createWidget(_: Node, id: string, info: DockWidgetPluginGuiInfo): Instance {
  const widget = store.create(
    "DockWidgetPluginGui",
    id,
    { Enabled: info.InitialEnabled },
    place.service("PluginGuiService"),
  );
  widget.widgetSize = new Vector2(info.FloatingXSize || USUAL_WIDGET_SIZE, info.FloatingYSize || USUAL_WIDGET_SIZE);
  return widget.object;
}

define("Plugin", {
  approximated: {
    CreateDockWidgetPluginGui: createWidget,
    CreateDockWidgetPluginGuiAsync: createWidget,
    CreatePluginAction: (_, ActionId, Text, StatusTip, _icon, AllowBinding = true) =>
      store.create("PluginAction", ActionId, { ActionId, Text, StatusTip, AllowBinding }).object,
    CreatePluginMenu: (_, id, Title, Icon) => store.create("PluginMenu", id, { Title, Icon }).object,
    GetStudioUserId: () => 0,
  },
  modelled: {
    Deactivation: FIRED,
    Activate: (_, isExclusive) => {
      activation = { isExclusive };
    },
    Deactivate: (plugin) => {
      if (activation) tree.fire(plugin, "Deactivation");
      activation = undefined;
    },
    IsActivated: () => activation !== undefined,
    IsActivatedWithExclusiveMouse: () => activation?.isExclusive === true,
    Unloading: FIRED,
    CreateToolbar: (_, name) => tree.create("PluginToolbar", name).object,
    GetSetting: (_, key) => json.decode(host.call("getSetting", key) ?? "null"),
    SetSetting: (_, key, value) => host.call("setSetting", key, json.encode(value)),
    OpenScript: (_, source) => openDocument(source),
  },
});
