// https://create.roblox.com/docs/reference/engine/classes/GlobalSettings
import * as kinds from "../../luau/datatypes/kinds";
import * as tree from "../../luau/model/tree";
import { define } from "../define";

let network: Node | undefined;

define("GlobalSettings", {
  modelled: {
    GetService: (_, className) => {
      if (className !== "NetworkSettings") kinds.needsStudio(`settings():GetService("${className}")`);
      network ??= tree.create("NetworkSettings");
      return network.object;
    },
  },
});
