import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_QUIRKS } from "../../src/headless/session/quirks.ts";
import { type ApiMember, classNames, findClass, membersOf } from "../../src/reflection/api.ts";
import type { ApiParameter, ApiProperty } from "../../src/reflection/table.ts";

const TYPINGS = join(import.meta.dir, "..", "..", "node_modules", "@rbxts", "types", "include");
const declared = (file: string, pattern: RegExp): Set<string> =>
  new Set([...readFileSync(join(TYPINGS, file), "utf8").matchAll(pattern)].map(([, name]) => name));
const ENUMS = declared("generated/enums.d.ts", /^ {4}export type (\w+) =/gm);
const DATATYPES = declared("roblox.d.ts", /^(?:declare )?interface (\w+)\b/gm);

const PLAIN: Record<string, string> = {
  ...Object.fromEntries(["int", "int64", "float", "double", "number"].map((name) => [name, "number"])),
  ...Object.fromEntries(["string", "ContentId", "BinaryString", "ProtectedString"].map((name) => [name, "string"])),
  boolean: "boolean",
  buffer: "buffer",
  Function: "Callback",
  Tuple: "Tuple",
  Array: "defined[]",
  Instances: "defined[]",
  Dictionary: "Record<string, unknown>",
  OptionalCFrame: "CFrame | undefined",
  // The engine has no User datatype, so a script passes an id.
  User: "number",
};

function valueType(name: string): string {
  if (Object.hasOwn(PLAIN, name)) return PLAIN[name];
  return DATATYPES.has(name) ? name : ENUMS.has(name) ? `Enum.${name}` : "unknown";
}

function propertyType({ type, enumName = "", className = "Instance" }: ApiProperty): string {
  if (type === "Enum") return ENUMS.has(enumName) ? `Enum.${enumName}` : "EnumItem";
  return type === "Instance" ? `ObjectOf<"${className}"> | undefined` : valueType(type);
}

function parameterType({ type, default: given }: ApiParameter): string {
  const bare = type.replace(/\?$/, "");
  const own = findClass(bare) ? `Node<ObjectOf<"${bare}">>` : valueType(bare);
  return bare !== "Tuple" && (given !== undefined || bare !== type) ? `${own} | undefined` : own;
}

function implementationType(member: ApiMember): string | undefined {
  if (member.kind === "property") return `PropertySpec<T, ${propertyType(member)}>`;
  if (member.kind === "event") return "EventSpec<T>";
  const parameters = member.parameters.map((parameter, index) => `, p${index}: ${parameterType(parameter)}`);
  return member.kind === "method" ? `(node: Node<T>${parameters.join("")}) => unknown` : undefined;
}

/** The API table as types for the engine's services, so that a member that Roblox lacks does not compile. */
export function memberTypes(): string {
  const properties = new Map<string, Set<string>>();
  const events = new Set<string>();
  const interfaces = classNames().map((className) => {
    const { superclass } = findClass(className) ?? {};
    const own = [...membersOf(className)].filter(([, { owner }]) => owner === className);
    for (const [name, member] of own) {
      if (member.kind === "event") events.add(name);
      if (member.kind === "property") properties.getOrInsert(name, new Set()).add(propertyType(member));
    }
    const lines = own.flatMap(([name, member]) => {
      const type = implementationType(member);
      return type ? [`  ${JSON.stringify(name)}?: ${type};\n`] : [];
    });
    return `interface ${className}Members<T>${superclass ? ` extends ${superclass}Members<T>` : ""} {\n${lines.join("")}}`;
  });
  const table = (name: string, rows: [string, string][]): string =>
    `interface ${name} {\n${rows.map(([key, type]) => `  ${JSON.stringify(key)}: ${type};\n`).join("")}}`;
  const known = (types: Set<string>): string =>
    [...types].filter((type) => type !== "unknown").join(" | ") || "unknown";
  return [
    ...interfaces,
    table(
      "ClassMembers",
      classNames().map((name) => [name, `${name}Members<ObjectOf<"${name}">>`]),
    ),
    table(
      "PropertyTypes",
      [...properties].map(([name, types]) => [name, known(types)]),
    ),
    table(
      "Quirks",
      Object.entries(DEFAULT_QUIRKS).map(([name, value]) => [name, typeof value]),
    ),
    `type EventName = ${[...events].map((name) => JSON.stringify(name)).join(" | ")};\n`,
  ].join("\n");
}
