import { DEVICES, type Screen } from "../../contract/devices.ts";
import type { Address } from "../../contract/seeing.ts";
import { allInstances, type RbxInstance } from "../../rbxm/model.ts";
import { addRows, type Item, isA, itemsUnder, type Scene, type SceneRow } from "./item.ts";
import type { Properties } from "./properties.ts";
import { storedValues } from "./values.ts";

/** The scene of a place or a model as a file holds it. What is not in a service is put in Workspace. */
export function sceneOf(roots: readonly RbxInstance[], screen: Screen = DEVICES.desktop): Scene {
  const all = allInstances(roots);
  const ids = new Map(all.map((instance, index) => [instance, index + 2]));
  const parents = new Map(all.flatMap((parent) => parent.children.map((child) => [child, ids.get(parent)])));
  const isPlace = roots.some(({ className }) => className === "Workspace");
  const rows = all.map((instance): SceneRow => {
    const values = storedValues(instance);
    for (const name of ["Adornee", "CurrentCamera"]) {
      const target = instance.properties[name]?.value;
      if (target) values[name] = ids.get(target as RbxInstance);
    }
    const parent = parents.get(instance) ?? (isPlace ? 0 : 1);
    return [ids.get(instance) as number, parent, instance.className, instance.name, values];
  });
  return { rows: isPlace ? rows : [[1, 0, "Workspace", "Workspace"], ...rows], screen };
}

export function addressOf(item: Item): Address {
  const address: Address = [];
  let each = item;
  for (; each.parent; each = each.parent) {
    const { name, parent } = each;
    address.push({ name, rank: parent.children.filter((sibling) => sibling.name === name).indexOf(each) });
  }
  return [{ name: each.kind.className, rank: 0 }, ...address.reverse()];
}

/** A scene as a tree. */
export class Place {
  readonly byId = new Map<number, Item>();
  private readonly services: Item[];

  constructor(readonly scene: Scene) {
    this.services = addRows(scene.rows, this.byId);
  }

  service(className: string): Item | undefined {
    return this.services.find(({ kind }) => kind.className === className);
  }

  at([first, ...steps]: Address): Item | undefined {
    return steps.reduce(
      (item, { name, rank }) => item?.children.filter((child) => child.name === name)[rank],
      this.service(first.name),
    );
  }

  /** The player's PlayerGui in a playtest, and otherwise StarterGui. */
  guiHolder(): Item | undefined {
    const player = this.byId.get(this.scene.localPlayer ?? 0);
    return player ? player.children.find(({ kind }) => kind.className === "PlayerGui") : this.service("StarterGui");
  }

  /** The ScreenGuis to show. One that `subject` is or is in is shown alone, with `subject` made visible. */
  screenGuis(subject?: Item): Item<Properties<"ScreenGui" | "LayerCollector">>[] {
    for (let each = subject; each; each = each.parent) {
      if (isA(each, "GuiObject")) each.props.Visible = true;
      if (!isA(each, "ScreenGui")) continue;
      if (isA(each, "LayerCollector")) each.props.Enabled = true;
      return [each as never];
    }
    const holder = subject ?? this.guiHolder();
    return (holder ? itemsUnder(holder) : []).filter((item) => isA(item, "ScreenGui")) as never[];
  }
}
