// https://create.roblox.com/docs/reference/engine/classes/Wire
import { define } from "../define";

define("Wire", {
  modelled: {
    Connected: {
      from: ["SourceInstance", "TargetInstance"],
      get: ({ object }) => object.SourceInstance !== undefined && object.TargetInstance !== undefined,
    },
  },
});
