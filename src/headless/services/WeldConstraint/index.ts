// https://create.roblox.com/docs/reference/engine/classes/WeldConstraint
import * as store from "../../luau/model/store";
import { define } from "../define";
import { isActive } from "../JointInstance/moving";
import { view } from "../property-specs";

/** Marks the offset as one to work out again when the weld is saved. */
function partChanged(weld: Node): void {
  if (weld.edits) weld.edits.CFrame0 = store.get(weld, "CFrame0");
}

define("WeldConstraint", {
  modelled: {
    Part0: { changed: partChanged },
    Part1: { changed: partChanged },
    Active: { get: isActive },
    Enabled: view(
      "State",
      (state: number) => bit32.btest(state, 1),
      (enabled) => (enabled ? 3 : 0),
    ),
  },
  // A weld is saved with the offset between its parts.
  beforeSave: (weld) => {
    const [first, second, { edits }] = [store.getNode(weld, "Part0"), store.getNode(weld, "Part1"), weld];
    if (!first || !second || !edits || (edits.CFrame0 ?? first.edits?.CFrame ?? second.edits?.CFrame) === undefined)
      return;
    edits.CFrame0 = store.get(first, "CFrame").ToObjectSpace(store.get(second, "CFrame"));
  },
});
