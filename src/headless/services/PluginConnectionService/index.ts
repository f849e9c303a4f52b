// https://create.roblox.com/docs/reference/engine/classes/PluginConnectionService
import * as tree from "../../luau/model/tree";
import { define, FIRED } from "../define";
import { connections, TARGET_TYPE } from "../PluginConnection";

define("PluginConnectionService", {
  modelled: {
    Connected: FIRED,
    CanHaveConnectionType: (_, targetType) => targetType === TARGET_TYPE,
    GetPluginConnectionsOfType: (_, targetType) => (targetType === TARGET_TYPE ? tree.objects(connections) : []),
  },
});
