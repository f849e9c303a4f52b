import type { Outline } from "../contract/analysis.ts";
import { createInstance, type RbxInstance, type RbxString, stringText } from "../rbxm/index.ts";
import { enumItemName } from "../reflection/enums.ts";

const SCRIPT_CLASSES = new Set(["Script", "LocalScript", "ModuleScript"]);

/** What the plugin would say of this file, but for tags and settings. The services of a model are a Workspace that holds it. */
export function outlineOfFile(services: RbxInstance[], isModel: boolean): Outline {
  const game = createInstance("DataModel", "game", {}, services);
  const outline: Outline = {
    names: [],
    classes: [],
    parents: [-1],
    closed: isModel ? [0, 1] : [],
    found: [],
    scripts: [],
    texts: [],
    marks: [],
    settings: [],
  };
  const keys = new Map<string, string>();
  const instances: RbxInstance[] = [game];
  for (const [node, { name, className, properties, children }] of instances.entries()) {
    outline.names.push(name);
    outline.classes.push(className);
    for (const child of children) {
      instances.push(child);
      outline.parents.push(node);
    }
    if (!SCRIPT_CLASSES.has(className)) continue;
    const text = stringText((properties.Source?.value ?? "") as RbxString);
    const key = keys.getOrInsert(text, String(keys.size));
    const runContext = enumItemName("RunContext", Number(properties.RunContext?.value ?? 0));
    outline.scripts.push({ node, id: String(node), key, runContext, disabled: properties.Disabled?.value === true });
  }
  outline.texts = [...keys].map(([text, key]) => ({ key, text }));
  return outline;
}
