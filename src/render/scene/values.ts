import type { RbxInstance, RbxString, RbxValue } from "../../rbxm/model.ts";
import { storedValue } from "../../rbxm/stored-values.ts";
import { stringBytes, stringText } from "../../rbxm/strings.ts";
import { ancestry, defaultValue, findProperty } from "../../reflection/api.ts";
import { enumItemName } from "../../reflection/enums.ts";
import { propertyNames } from "./properties.ts";

export type Values = Record<string, unknown>;

/** What all instances of a class share. */
export interface Kind {
  className: string;
  isA: Record<string, true | undefined>;
  names: string[];
  defaults: Values;
}

const kinds = new Map<string, Kind>();

export function kindOf(className: string): Kind {
  return kinds.getOrInsertComputed(className, () => {
    const names = propertyNames(ancestry(className));
    return {
      className,
      isA: Object.fromEntries(ancestry(className).map((owner) => [owner, true])),
      names,
      defaults: Object.fromEntries(
        names.map((name) => [name, plainValue(className, name, defaultValue(className, name))]),
      ),
    };
  });
}

/** Terrain's data is not text, and a scene travels as JSON. */
export function textValue(name: string, value: RbxString): string {
  return name === "SmoothGrid" || name === "MaterialColors" ? stringBytes(value).toBase64() : stringText(value);
}

/** References are left out, since only the caller knows the ids. */
function plainValue(className: string, name: string, stored: RbxValue | undefined): unknown {
  if (!stored) return undefined;
  switch (stored.type) {
    case "Ref":
      return undefined;
    case "Enum":
      return enumItemName(findProperty(className, name)?.enumName ?? "", stored.value);
    case "String":
    case "SharedString":
      return textValue(name, stored.value);
    case "Content":
      return typeof stored.value === "string" ? stored.value : "";
    case "Color3uint8":
      return stored.value.map((channel) => channel / 255);
    case "Font":
      return { family: stored.value.family, weight: stored.value.weight, isItalic: stored.value.style === 1 };
    case "ColorSequence":
      return stored.value.filter((_, index) => index % 5 !== 4);
    default:
      return stored.value;
  }
}

/** What a file says of the properties that layout and pictures use. */
export function storedValues(instance: RbxInstance): Values {
  const values: Values = {};
  for (const name of kindOf(instance.className).names) {
    const stored = storedValue(instance, name) ?? (name === "Image" ? instance.properties.ImageContent : undefined);
    const value = plainValue(instance.className, name, stored);
    if (value !== undefined) values[name] = value;
  }
  return values;
}
