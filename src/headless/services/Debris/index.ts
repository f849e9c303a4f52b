// https://create.roblox.com/docs/reference/engine/classes/Debris

import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import { define } from "../define";

define("Debris", {
  modelled: {
    AddItem: (_, item, seconds) => {
      task.delay(
        seconds ?? 10,
        scheduler.create(() => tree.destroy(item), scheduler.ENGINE),
      );
    },
  },
});
