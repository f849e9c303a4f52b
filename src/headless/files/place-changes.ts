import { createInstance, type RbxInstance } from "../../rbxm/index.ts";
import { allInstances } from "../../rbxm/model.ts";

interface Step {
  name: string;
  className: string;
  /** Among the children of this name and class. */
  index: number;
  /** Every place has one, which is neither added nor removed. */
  isFixed: boolean;
}

export interface PlaceChange {
  action: "add" | "remove" | "update";
  path: Step[];
  /** The index of the new instance in `fresh`. */
  fresh?: number;
  hasNewSource?: boolean;
}

const FIXED = new Set(["Terrain", "StarterPlayerScripts", "StarterCharacterScripts"]);
/** These change in place. Anything else is replaced whole, which keeps the references inside it. */
const HOLDERS = new Set(["Folder", "Script", "LocalScript", "ModuleScript"]);
const NEW_IN_EACH_BUILD = ["UniqueId", "HistoryId", "ScriptGuid"];

/** What turns one build of a place into the next. */
export function changesBetween(before: RbxInstance[], after: RbxInstance[]) {
  const changes: PlaceChange[] = [];
  const fresh: RbxInstance[] = [];
  const compare = (olds: RbxInstance[], news: RbxInstance[], above: Step[]): void => {
    const [oldByKey, newByKey] = [olds, news].map((each) => Map.groupBy(each, keyOf));
    for (const key of new Set([...oldByKey.keys(), ...newByKey.keys()])) {
      const [oldTwins = [], newTwins = []] = [oldByKey.get(key), newByKey.get(key)];
      const { name, className } = oldTwins[0] ?? newTwins[0];
      const isFixed = above.length === 0 || FIXED.has(className);
      const absent = isFixed ? createInstance(className, name) : undefined;
      for (let index = 0; index < Math.max(oldTwins.length, newTwins.length); index++) {
        const [old, next] = [oldTwins.at(index) ?? absent, newTwins.at(index) ?? absent];
        const path = [...above, { name, className, index, isFixed }];
        if (old && next && (isFixed || HOLDERS.has(className) || isSameShape(old, next))) {
          const hasNewSource = !Bun.deepEquals(old.properties.Source, next.properties.Source);
          if (hasNewSource || !hasSameProperties(old, next)) {
            changes.push({ action: "update", path, hasNewSource, fresh: fresh.push({ ...next, children: [] }) - 1 });
          }
          compare(old.children, next.children, path);
          continue;
        }
        if (old) changes.push({ action: "remove", path });
        if (next) changes.push({ action: "add", path, fresh: fresh.push(next) - 1 });
      }
    }
  };
  compare(before, after, []);
  return { changes, fresh };
}

const keyOf = ({ className, name }: RbxInstance): string => `${className} ${name}`;

/** Whether they differ at most in the text of their scripts. */
function isSameShape(old: RbxInstance, next: RbxInstance): boolean {
  const [olds, news] = [allInstances([old]), allInstances([next])];
  const isSame = (each: RbxInstance, other: RbxInstance): boolean =>
    keyOf(each) === keyOf(other) && each.children.length === other.children.length && hasSameProperties(each, other);
  return olds.length === news.length && olds.every((each, index) => isSame(each, news[index]));
}

function hasSameProperties(old: RbxInstance, next: RbxInstance): boolean {
  const comparable = ({ properties }: RbxInstance) =>
    Object.entries(properties)
      .filter(([name]) => name !== "Source" && !NEW_IN_EACH_BUILD.includes(name))
      .map(([name, stored]) => [name, stored.type === "Ref" ? stored.value?.name : stored]);
  return Bun.deepEquals(Object.fromEntries(comparable(old)), Object.fromEntries(comparable(next)));
}
