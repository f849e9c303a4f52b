import type { Input, Output } from "../../call";
import { pace } from "../../pace";
import { idOf } from "../../place/ids";
import { Resolver } from "../../place/resolver";
import { isScript, scriptsIn, sourceOf } from "../../place/source";
import { gameChildrenOf } from "../../place/walk";
import { sortedKeys } from "../../portable/json";
import { childrenInPathOrder } from "../../portable/sibling-order";
import { Texts } from "./texts";

type Outline = Output<"outline_place">;

const SCRIPT_CLASSES = new Set(["Script", "LocalScript", "ModuleScript"]);
/** In a partial outline, a parent with more children than this lists only those that matter. */
const CROWD = 500;

/** These instances, the scripts of the place, and all their ancestors. */
function waysTo(instances: Instance[]): Set<Instance> {
  const ways = new Set<Instance>();
  for (const group of [instances, ...gameChildrenOf(game).map((service) => scriptsIn(service))]) {
    for (const instance of group) {
      for (let each: Instance | undefined = instance; each && !ways.has(each); each = each.Parent) ways.add(each);
    }
    pace();
  }
  return ways;
}

function readSettings(names: string[]): Outline["settings"] {
  return names.mapFiltered((name) => {
    const [service, property] = name.split(".");
    const [ok, value] = pcall(() => game.GetService(service as "Workspace")[property as "Name"] as unknown);
    return ok ? { name, value: typeIs(value, "EnumItem") ? value.Name : tostring(value) } : undefined;
  });
}

export function outlinePlace({ known, around, only, marks, settings }: Input<"outline_place">): Outline {
  const resolver = new Resolver();
  // A partial outline serves a write, which has its own word for a path that leads nowhere.
  const sought = around.map((path) => {
    if (!only) return resolver.resolve(path);
    const [ok, instance] = pcall(() => resolver.find(path));
    return (ok && instance) || false;
  });
  const wanted = new Set(sought.filter((each): each is Instance => each !== false));
  const ways = only && waysTo([...wanted]);
  const names = new Set(only ?? []);
  const wayNames = new Set([...(ways ?? new Set<Instance>())].map((each) => each.Name));
  const texts = new Texts(new Set(known));
  const indexes = new Map<Instance, number>();
  const outline: Outline = {
    names: ["game"],
    classes: ["DataModel"],
    parents: [-1],
    closed: [],
    found: [],
    scripts: [],
    texts: texts.unsent,
    marks: [],
    settings: readSettings(settings ?? []),
  };
  const instances: Instance[] = [game];

  const add = (instance: Instance, name: string, parent: number): void => {
    const node = instances.size();
    const className = instance.ClassName;
    instances.push(instance);
    outline.names.push(name);
    outline.classes.push(className);
    outline.parents.push(parent);
    if (SCRIPT_CLASSES.has(className) && isScript(instance)) {
      const runs = instance.IsA("Script") ? instance : undefined;
      const key = texts.keyOf(sourceOf(instance));
      outline.scripts.push({
        node,
        id: idOf(instance),
        key,
        runContext: runs?.RunContext.Name,
        disabled: runs?.Disabled,
      });
    }
    if (!marks) return;
    const [tags, attributes] = [instance.GetTags(), sortedKeys(instance.GetAttributes())];
    if (tags.size() + attributes.size() > 0) outline.marks.push({ node, tags, attributes });
  };

  // The list grows as this goes, and roblox-ts would read its size only once.
  for (let node = 0; instances[node] !== undefined; node++) {
    const instance = instances[node];
    if (wanted.has(instance)) indexes.set(instance, node);
    const isOpen = !ways || node === 0 || ways.has(instance) || names.has(outline.names[node]);
    const children = !isOpen ? [] : node === 0 ? gameChildrenOf(game) : childrenInPathOrder(instance);
    const isCrowded = ways !== undefined && children.size() > CROWD;
    if (!isOpen || isCrowded) outline.closed.push(node);
    for (const child of children) {
      const name = child.Name;
      if (!isCrowded || names.has(name) || wayNames.has(name)) add(child, name, node);
      pace();
    }
  }
  texts.keep();
  outline.found = sought.map((each) => (each ? (indexes.get(each) ?? -1) : -1));
  return outline;
}
