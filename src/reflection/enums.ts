import generated from "./enums.generated.json";
import type { RbxFont } from "./values.ts";

const enums = new Map<string, ReadonlyMap<string, number>>(
  Object.entries(generated.enums).map(([name, items]) => [name, new Map(Object.entries(items))]),
);

export function enumNames(): string[] {
  return [...enums.keys()];
}

/** An enum's values by item name, in order of value. */
export function enumItems(enumName: string): ReadonlyMap<string, number> | undefined {
  return enums.get(enumName);
}

export function enumItemName(enumName: string, value: number): string | undefined {
  for (const [name, itemValue] of enums.get(enumName) ?? []) if (itemValue === value) return name;
  return undefined;
}

/** The font face that an `Enum.Font` value stands for. */
export function fontOfEnum(value: number): RbxFont | undefined {
  return (generated.fonts as Record<number, RbxFont>)[value];
}
