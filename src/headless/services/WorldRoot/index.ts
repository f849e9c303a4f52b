// https://create.roblox.com/docs/reference/engine/classes/WorldRoot
import * as casts from "../../luau/model/casts";
import { define } from "../define";
import { raycast } from "./raycast";

define("WorldRoot", {
  modelled: {
    Raycast: raycast,
    BulkMoveTo: (_, parts, frames) => {
      casts.nodes(parts).forEach((part, index) => {
        (part.object as BasePart).CFrame = frames[index] as CFrame;
      });
    },
  },
});
