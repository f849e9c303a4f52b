// https://create.roblox.com/docs/reference/engine/classes/PluginConnectionService

import * as tree from "../../luau/model/tree";
import session from "../../luau/session";
import { define } from "../define";
import { connections, TARGET_TYPE } from "../PluginConnection";

define("PluginConnectionService", {
  modelled: {
    Connected: () => {
      if (session.quirks.noPluginConnections) error("PluginConnectionService is not enabled", 0);
    },
    CanHaveConnectionType: (_, targetType) => targetType === TARGET_TYPE,
    GetPluginConnectionsOfType: (_, targetType) => (targetType === TARGET_TYPE ? tree.objects(connections) : []),
  },
});
