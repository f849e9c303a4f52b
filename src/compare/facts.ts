import { convert, emptyValue } from "../rbxm/binary/conversions.ts";
import { decodeAttributes, decodeTags, migrate, type RbxInstance, type RbxValue } from "../rbxm/index.ts";
import { valueForAbsent } from "../rbxm/new-instances.ts";
import { defaultValue, findProperty } from "../reflection/api.ts";
import { isText, sameValue, type Value } from "./values.ts";

/**
 * What an instance says, whichever program saved it and in whichever form: its properties that are not at their
 * defaults, by the names that scripts use, its attributes as `@name` and its tags as `#name`.
 */
export type Facts = Map<string, Value>;

export const ATTRIBUTE = "@";
export const TAG = "#";

/** Studio makes these up or works them out, and they change with no edit. */
const BOOKKEEPING = new Set([
  ...["Name", "UniqueId", "HistoryId", "ScriptGuid", "DistributedGameTime", "CurrentCamera", "PhysicsGrid"],
  ...["ModelMeshCFrame", "ModelMeshData", "ModelMeshSize", "SlimHash", "WeldConstraint.CFrame0"],
  ...["WeldConstraint.CFrame1"],
]);

const PRESENT: Value = { type: "Bool", value: true };
const DEFAULT_ABSORPTION = 1;

interface Reading {
  facts: [name: string, value: Value][];
  /** It comes from an older property, and counts only where the newer one is absent. */
  isMigrated?: boolean;
}

/** One property of one class. Instances share their values, so the last reading is nearly always the next. */
interface Column {
  last?: RbxValue;
  reading: Reading;
}

const columnsByClass = new Map<string, Map<string, Column>>();

export function factsOf({ className, properties }: RbxInstance): Facts {
  const columns = columnsByClass.getOrInsertComputed(className, () => new Map());
  const facts: Facts = new Map();
  for (const key in properties) {
    const value = properties[key];
    let column = columns.get(key);
    if (!column) {
      column = { reading: { facts: [] } };
      columns.set(key, column);
    }
    if (column.last !== value && !(column.last && sameValue(column.last, value))) {
      column.reading = read(className, key, value);
    }
    column.last = value;
    const { reading } = column;
    if (reading.facts.length === 0) continue;
    for (const [name, fact] of reading.facts) {
      if (!reading.isMigrated || !(savedName(className, name) in properties)) facts.set(name, fact);
    }
  }
  return facts;
}

/** Lets go of the last values, which can point into a whole tree. */
export function forgetReadings(): void {
  columnsByClass.clear();
}

const savedName = (className: string, name: string): string => findProperty(className, name)?.serialized?.name ?? name;

/** The name that scripts use for a property that a file holds under `key`. */
export const mainName = (className: string, key: string): string => findProperty(className, key)?.aliasOf ?? key;

function read(className: string, key: string, value: RbxValue): Reading {
  // Its bytes belong to the whole class, and cannot be split between instances.
  if (value.type === "UnknownBinary") return { facts: [] };
  const name = mainName(className, key);
  if (BOOKKEEPING.has(name) || BOOKKEEPING.has(`${className}.${name}`)) return { facts: [] };
  if (name === "Tags" && isText(value)) return { facts: decodeTags(value.value).map((tag) => [TAG + tag, PRESENT]) };
  if (name === "Attributes" && isText(value)) {
    try {
      return { facts: [...decodeAttributes(value.value)].map(([each, held]) => [ATTRIBUTE + each, held]) };
    } catch {
      // Attributes of a type that is newer than this program are compared as bytes.
      return { facts: [[name, value]] };
    }
  }
  // Its other bit only says whether it is holding at the moment.
  if (className === "WeldConstraint" && name === "State" && value.type === "Int32") {
    return { facts: value.value & 1 ? [] : [["Enabled", { type: "Bool", value: false }]] };
  }
  const newer = Object.entries(migrate(className, key, value));
  if (newer.length === 0) return { facts: unlessDefault(className, name, value) };
  const facts = newer.flatMap(([each, held]) => unlessDefault(className, mainName(className, each), held));
  return { facts, isMigrated: true };
}

function unlessDefault(className: string, name: string, held: RbxValue): Reading["facts"] {
  const value = inSavedType(className, name, held);
  const usual = absentValue(className, name, value);
  return usual && sameValue(value, usual) ? [] : [[name, value]];
}

function inSavedType(className: string, name: string, held: RbxValue): RbxValue {
  const type = findProperty(className, name)?.serialized?.type;
  if (held.type === "PhysicalProperties" && held.value?.length === 5) {
    return { type: held.type, value: [...held.value, DEFAULT_ABSORPTION] };
  }
  if (held.type === "Content" && held.value === "") return { type: held.type, value: null };
  if (!type || (isText(held) && (type === "String" || type === "SharedString"))) return held;
  return convert(held, type) ?? held;
}

/** What a property is where a file leaves it out. `like` is a value of its type. */
export function absentValue(className: string, name: string, like: Value): RbxValue | undefined {
  const known = valueForAbsent(className, savedName(className, name)) ?? defaultValue(className, name);
  if (known) return inSavedType(className, name, known);
  const empty = emptyValue(like.type as RbxValue["type"]);
  return empty.value === undefined ? undefined : empty;
}
