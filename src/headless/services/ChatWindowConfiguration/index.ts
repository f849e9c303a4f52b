// https://create.roblox.com/docs/reference/engine/classes/ChatWindowConfiguration
import * as tree from "../../luau/model/tree";
import { define } from "../define";

define("ChatWindowConfiguration", {
  approximated: { DeriveNewMessageProperties: () => tree.create("ChatWindowMessageProperties").object },
});
