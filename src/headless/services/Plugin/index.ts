// https://create.roblox.com/docs/reference/engine/classes/Plugin
import * as host from "../../luau/host";
import * as json from "../../luau/json";
import * as tree from "../../luau/model/tree";
import { define, FIRED } from "../define";
import { openDocument } from "../ScriptEditorService";

define("Plugin", {
  modelled: {
    Unloading: FIRED,
    CreateToolbar: (_, name) => tree.create("PluginToolbar", name).object,
    GetSetting: (_, key) => json.decode(host.call("getSetting", key) ?? "null"),
    SetSetting: (_, key, value) => host.call("setSetting", key, json.encode(value)),
    OpenScript: (_, source) => openDocument(source),
  },
});
