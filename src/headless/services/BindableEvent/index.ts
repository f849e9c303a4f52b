// https://create.roblox.com/docs/reference/engine/classes/BindableEvent

import * as tree from "../../luau/model/tree";
import * as values from "../../luau/model/values";
import * as tuples from "../../luau/tuples";
import { define, FIRED } from "../define";

define("BindableEvent", {
  modelled: { Event: FIRED, Fire: (node, args) => tree.fireWith(node, "Event", tuples.map(args, values.copy)) },
});
