import { defaultValue, isA } from "../reflection/api.ts";
import type { RbxInstance, RbxValue } from "./model.ts";

/** A property whose absence tells Studio that the file is old, so that it changes the instance as it loads it. */
interface Mark {
  className: string;
  name: string;
  /** What Studio saves for a new instance. */
  value: RbxValue;
  /** What its absence means, where that is not the default. */
  absent?: RbxValue;
  /** The properties whose edits Studio would overwrite in an instance that lacks the mark. */
  protects?: string[];
}

const flag = (value: boolean): RbxValue => ({ type: "Bool", value });
const [COMPATIBILITY, SHADOW_MAP] = [2, 3];

const MARKS: Mark[] = [
  {
    className: "Model",
    name: "NeedsPivotMigration",
    value: flag(false),
    absent: flag(true),
    protects: ["WorldPivotData"],
  },
  { className: "Workspace", name: "ExplicitAutoJoints", value: flag(true), absent: flag(false) },
  { className: "Terrain", name: "ShorelinesUpgraded", value: flag(true), absent: flag(false) },
  {
    className: "Lighting",
    name: "Technology",
    value: { type: "Enum", value: SHADOW_MAP },
    absent: { type: "Enum", value: COMPATIBILITY },
    protects: ["Brightness", "ExposureCompensation"],
  },
  // The table's default is what Studio's migration makes of 1, and with a current Technology no migration runs.
  {
    className: "Lighting",
    name: "Brightness",
    value: defaultValue("Lighting", "Brightness") as RbxValue,
    protects: ["ExposureCompensation"],
  },
  { className: "StyleRule", name: "PropertiesSerialize", value: { type: "String", value: new Uint8Array(4) } },
];

const marksByClass = new Map<string, Mark[]>();

function marksOf(className: string): Mark[] {
  return marksByClass.getOrInsertComputed(className, () => MARKS.filter((mark) => isA(className, mark.className)));
}

/** Gives a new instance what Studio would save with it. Any other property can be left to its default. */
export function markAsNew(instance: RbxInstance): RbxInstance {
  for (const { name, value } of marksOf(instance.className)) instance.properties[name] ??= value;
  return instance;
}

/** Keeps Studio from overwriting this edit when it loads an instance from an older file. */
export function protectEdit({ className, properties }: RbxInstance, edited: string): void {
  for (const { name, value, absent, protects } of marksOf(className)) {
    const isOld = !properties[name] || properties[name].value === absent?.value;
    if (isOld && protects?.includes(edited)) properties[name] = value;
  }
}

/** Older properties that Studio still loads and the API table has no default for. */
const OLD_DEFAULTS: Record<string, RbxValue> = { "WeldConstraint.Enabled": flag(true) };

/** The value that says the same as leaving the property out, for the binary form, which cannot leave it out. */
export function valueForAbsent(className: string, name: string): RbxValue | undefined {
  const mark = marksOf(className).find((each) => each.name === name);
  return mark ? (mark.absent ?? mark.value) : OLD_DEFAULTS[`${className}.${name}`];
}
