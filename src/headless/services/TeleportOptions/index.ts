// https://create.roblox.com/docs/reference/engine/classes/TeleportOptions
import * as values from "../../luau/model/values";
import { define } from "../define";

declare global {
  interface NodeState {
    teleportData?: unknown;
  }
}

define("TeleportOptions", {
  modelled: {
    GetTeleportData: (options) => values.copy(options.teleportData),
    SetTeleportData: (options, data) => {
      options.teleportData = values.copy(data);
    },
  },
});
