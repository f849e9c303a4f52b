import generated from "./api.generated.json";
import type { ApiClass, ApiMember, ApiProperty, ApiTable, StoredDefault } from "./table.ts";
import type { RbxValue } from "./values.ts";

export type { Access, ApiClass, ApiFunction, ApiMember, ApiParameter, ApiProperty } from "./table.ts";

const table = generated as unknown as ApiTable;
const classes = new Map(Object.entries(table.classes));

/** The release of Studio that the table describes. */
export const API_VERSION: string = table.version;

export function classNames(): string[] {
  return [...classes.keys()];
}

export function findClass(name: string): ApiClass | undefined {
  const stored = classes.get(name);
  if (!stored) return undefined;
  const { members: _members, defaults: _defaults, ...facts } = stored;
  return { name, ...facts };
}

/** The class and its superclasses, nearest first. A class that the table lacks counts as a plain Instance. */
export function ancestry(className: string): string[] {
  if (!classes.has(className)) return [className, ...ancestry("Instance")];
  const names: string[] = [];
  for (let name: string | undefined = className; name; name = classes.get(name)?.superclass) names.push(name);
  return names;
}

export function isA(className: string, superclass: string): boolean {
  return ancestry(className).includes(superclass);
}

/** Builds a per-class look-up on first use. Unknown classes share Instance's, so files cannot grow the cache. */
function perClass<T>(own: (owner: string) => [string, T][]): (className: string) => ReadonlyMap<string, T> {
  const cache = new Map<string, Map<string, T>>();
  return (className) => {
    const known = classes.has(className) ? className : "Instance";
    let found = cache.get(known);
    if (!found) {
      found = new Map();
      for (const [name, item] of ancestry(known).flatMap(own)) if (!found.has(name)) found.set(name, item);
      cache.set(known, found);
    }
    return found;
  };
}

/** Every member by name, inherited ones included, the class's own first. */
export const membersOf = perClass<ApiMember>((owner) =>
  Object.entries(classes.get(owner)?.members ?? {}).map(([name, member]) => [name, { name, owner, ...member }]),
);

/** Defaults by property name (`Size`, not `size`), each in its serialized type. Unsaved properties have none. */
export const defaultsOf = perClass<RbxValue>((owner) =>
  Object.entries(classes.get(owner)?.defaults ?? {}).map(([name, stored]) => [name, reviveDefault(stored)]),
);

export function findMember(className: string, name: string): ApiMember | undefined {
  return membersOf(className).get(name);
}

/** Finds a property by any of its names, the one in files included; follow `aliasOf` for the main one. */
export function findProperty(className: string, name: string): ApiProperty | undefined {
  const member = findMember(className, name);
  return member?.kind === "property" ? member : undefined;
}

export function propertiesOf(className: string): ApiProperty[] {
  return [...membersOf(className).values()].filter((member) => member.kind === "property");
}

/** The default of a property under any of its names. */
export function defaultValue(className: string, name: string): RbxValue | undefined {
  return defaultsOf(className).get(findProperty(className, name)?.aliasOf ?? name);
}

function reviveDefault([type, stored]: StoredDefault): RbxValue {
  let value = stored;
  if (type === "Int64" || type === "SecurityCapabilities") value = BigInt(stored as string);
  else if (type === "Float32" || type === "Float64") value = Number(stored);
  else if (Array.isArray(stored)) value = stored.map(Number);
  else if (stored instanceof Object && "base64" in stored) value = Uint8Array.fromBase64(stored.base64 as string);
  return { type, value } as RbxValue;
}
