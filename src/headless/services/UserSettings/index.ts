// https://create.roblox.com/docs/reference/engine/classes/UserSettings

import * as place from "../../luau/model/place";
import * as tree from "../../luau/model/tree";
import { define } from "../define";

const gameSettings = (settings: Node): Node => {
  const found = place.ensureChild(settings, "UserGameSettings");
  found.name = "GameSettings";
  return found;
};

const service = (settings: Node, className: string): Instance =>
  className === "UserGameSettings"
    ? gameSettings(settings).object
    : error(`'${className}' is not a valid Service name`, 0);

define("UserSettings", {
  modelled: { GetService: service, FindService: service },
  // Roblox's flags are set on its servers. Here each is off.
  approximated: { IsUserFeatureEnabled: () => false },
});

/** What the global `UserSettings()` gives. */
export const userSettings = tree.create("UserSettings");
gameSettings(userSettings);
