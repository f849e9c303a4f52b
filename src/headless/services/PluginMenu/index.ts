// https://create.roblox.com/docs/reference/engine/classes/PluginMenu

import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { define } from "../define";

const add = (menu: Node, item: Node): void => tree.setParent(item, menu);

define("PluginMenu", {
  modelled: { Title: { initial: "" }, Icon: { initial: "" } },
  approximated: {
    AddAction: add,
    AddMenu: add,
    AddSeparator: (menu) => void store.create("PluginAction", "Separator", undefined, menu),
    AddNewAction: (menu, ActionId, Text) => store.create("PluginAction", ActionId, { ActionId, Text }, menu).object,
    Clear: (menu) => menu.object.ClearAllChildren(),
  },
});
