// https://create.roblox.com/docs/reference/engine/classes/PluginAction
import { define, FIRED } from "../define";

define("PluginAction", {
  modelled: {
    ActionId: { initial: "" },
    Text: { initial: "" },
    StatusTip: { initial: "" },
    AllowBinding: { initial: true },
    Triggered: FIRED,
  },
});
