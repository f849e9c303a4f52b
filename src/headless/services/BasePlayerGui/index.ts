// https://create.roblox.com/docs/reference/engine/classes/BasePlayerGui
import * as host from "../../luau/host";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { define } from "../define";
import { layOut } from "../GuiBase2d/mirror";

/** The elements at a point of GUI space, topmost first. */
export function elementsAt(container: Node, x: number, y: number): Node<GuiObject>[] {
  const all = tree.descendants(container);
  const guis = all.filter((node) => tree.isA(node, "ScreenGui") && store.get(node, "Enabled"));
  for (const gui of guis) layOut(gui);
  const ids = host.call(
    "guiAt",
    guis.map(({ id }) => id),
    x,
    y,
  );
  const byId = new Map(all.map((node) => [node.id, node]));
  return ids.mapFiltered((id) => byId.get(id) as Node<GuiObject>);
}

define("BasePlayerGui", {
  modelled: { GetGuiObjectsAtPosition: (container, x, y) => tree.objects(elementsAt(container, x, y)) },
});
