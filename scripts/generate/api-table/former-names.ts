import { readFileSync } from "node:fs";
import { join } from "node:path";

const ENUMS = join(import.meta.dir, "..", "..", "..", "node_modules/@rbxts/types/include/generated/enums.d.ts");
const ENUM_OR_OLD_ITEM = /^ {4}export namespace (\w+) \{|@deprecated renamed to (\w+)\s+\*\/\s+export const (\w+):/gm;

/** By `Enum.Item`: the older names that Roblox still accepts. Its reference leaves them out, and roblox-ts has them. */
export function formerNames(): Record<string, string[]> {
  const names: Record<string, string[]> = {};
  let current = "";
  for (const [, enumName, item, former] of readFileSync(ENUMS, "utf8").matchAll(ENUM_OR_OLD_ITEM)) {
    if (enumName) current = enumName;
    else names[`${current}.${item}`] = [...(names[`${current}.${item}`] ?? []), former];
  }
  return names;
}
