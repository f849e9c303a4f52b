// https://create.roblox.com/docs/reference/engine/classes/SharedTableRegistry
import datatypes from "../../luau/datatypes/all";
import { define } from "../define";

const registered = new Map<string, SharedTable>();

define("SharedTableRegistry", {
  modelled: {
    GetSharedTable: (_, name) => {
      if (!registered.has(name)) registered.set(name, datatypes.SharedTable.new());
      return registered.get(name);
    },
    SetSharedTable: (_, name, shared) => {
      registered.set(name, shared as SharedTable);
    },
  },
});
