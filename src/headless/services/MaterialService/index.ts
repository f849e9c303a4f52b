// https://create.roblox.com/docs/reference/engine/classes/MaterialService

import * as classes from "../../luau/model/classes";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { define } from "../define";

/** Each material has a property like this one. */
type OverrideName = "BrickName";

function overrideName(service: Node, material: Enum.Material): OverrideName {
  const name = `${material.Name}Name`;
  return classes.member(service.class, name) ? (name as OverrideName) : error(`${material} cannot be overridden`, 0);
}

define("MaterialService", {
  modelled: {
    GetMaterialVariant: (service, material, name) =>
      tree
        .objects(tree.descendants(service), "MaterialVariant")
        .find((variant) => variant.Name === name && variant.BaseMaterial === material),
    GetBaseMaterialOverride: (service, material) => store.get(service, overrideName(service, material)),
    SetBaseMaterialOverride: (service, material, name) => store.set(service, overrideName(service, material), name),
  },
});
