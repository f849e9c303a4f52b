import { AREAS, type Area } from "../../src/contract/index.ts";
import type { Command } from "../../src/contract/operation.ts";
import { hasFields, type Schema } from "../../src/contract/validate.ts";

function typeOf(schema: Schema): string {
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" | ");
  if (schema.type === "array")
    return `Array<${schema.items?.type || schema.items?.anyOf ? typeOf(schema.items) : "defined"}>`;
  if (schema.type === "integer") return "number";
  if (schema.type !== "object") return typeof schema.type === "string" ? schema.type : "unknown";
  if (!hasFields(schema)) {
    return `Record<string, ${typeof schema.additionalProperties === "object" ? typeOf(schema.additionalProperties) : "unknown"}>`;
  }
  const fields = Object.entries(schema.properties ?? {}).map(
    ([name, field]) => `${name}${schema.required?.includes(name) || "default" in field ? "" : "?"}: ${typeOf(field)}`,
  );
  return `{ ${fields.join("; ")} }`;
}

/** The areas in which the plugin has work, each with what it must handle. */
const PLUGIN_AREAS = Object.entries<Area>(AREAS)
  .map(([name, { operations, commands = [] }]): [string, Command[]] => [
    name,
    [...operations.filter(({ runs }) => runs === "plugin"), ...commands],
  ])
  .filter(([, commands]) => commands.length > 0);

/** The contract as plain types, since roblox-ts cannot read TypeBox's. */
export function contractTypes(): string {
  const commands = PLUGIN_AREAS.flatMap(([, each]) => each).map(
    ({ name, input, output }) =>
      `  ${name}: {\n    input: ${typeOf(input as Schema)};\n    output: ${typeOf(output as Schema)};\n  };\n`,
  );
  const areas = PLUGIN_AREAS.map(([area, each]) => `  ${area}: ${each.map(({ name }) => `"${name}"`).join(" | ")};\n`);
  return `export interface Commands {\n${commands.join("")}}\n\nexport interface Areas {\n${areas.join("")}}\n`;
}

/** The module that gathers every area's handlers. It is typed, so that a missing one does not compile. */
export function handlersModule(): string {
  const names = PLUGIN_AREAS.map(([name]) => name);
  return [
    'import type { Handlers } from "../call";',
    'import type { Areas } from "./contract";',
    ...names.map((name) => `import { handlers as ${name} } from "../handlers/${name}";`),
    `export const HANDLERS: Handlers<keyof Areas> = { ${names.map((name) => `...${name}`).join(", ")} };\n`,
  ].join("\n");
}
