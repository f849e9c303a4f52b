import { Errors } from "@sinclair/typebox/errors";
import { Check } from "@sinclair/typebox/value";
import { Failure, invalid, shown } from "./errors.ts";
import { parseExactly } from "./json.ts";
import { LIMITS } from "./limits.ts";
import { nearestHint } from "./nearest.ts";
import type { Operation } from "./operation.ts";

/** The part of JSON Schema that declarations use. */
export interface Schema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: boolean | Schema;

  /** A list in a tuple. */
  items?: Schema;
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  minItems?: number;
  maxItems?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
}

type Fields = Record<string, unknown>;

/** The arguments as the handler expects them: under their advertised names, with their declared types. */
export function validateInput(declared: Pick<Operation, "input" | "aliases" | "valueAliases">, given: unknown): Fields {
  if (typeOf(given) !== "object") {
    throw invalid(`The arguments must be a JSON object, not ${shown(given)}.`, 'Send {"name": value, …}.');
  }
  const input = { ...(given as Fields) };
  for (const [alias, name] of Object.entries(declared.aliases ?? {})) {
    if (input[alias] === undefined) continue;
    if (input[name] !== undefined) throw invalid(`${alias} and ${name} mean the same.`, `Give only ${name}.`);
    input[name] = input[alias];
    delete input[alias];
  }
  for (const [name, spellings] of Object.entries(declared.valueAliases ?? {})) {
    const value = input[name];
    if (typeof value === "string" && Object.hasOwn(spellings, value)) input[name] = spellings[value];
  }
  checkPortable(input);
  const conforming = conform(declared.input as Schema, input, "") as Fields;
  // Again for what arrived as JSON text.
  checkPortable(conforming);
  // The steps above convert, and word the common mistakes. TypeBox decides what is valid.
  if (Check(declared.input, conforming as unknown)) return conforming;
  const { path = "", value, message, schema = {} } = Errors(declared.input, conforming).First() ?? {};
  const at = path
    .slice(1)
    .replace(/\/(\d+)/g, "[$1]")
    .replaceAll("/", ".");
  throw invalid(`${at} cannot be ${shown(value)}. ${message}.`, expectation(schema as Schema));
}

/** Refuses what JSON can be read as but not written back to: 1e999 would travel on as null, which deletes. */
export function checkPortable(value: unknown, depth = 0): void {
  if (typeOf(value) === "infinity") throw invalid("A number is too large.", 'Write infinity as "inf" or "-inf".');
  if (typeof value !== "object" || value === null) return;
  if (depth > LIMITS.nesting) throw invalid(`A value is nested over ${LIMITS.nesting} deep.`, "Flatten it.");
  for (const item of Object.values(value)) checkPortable(item, depth + 1);
}

function conform(schema: Schema, given: unknown, at: string): unknown {
  if (schema.anyOf) return conformToAny(schema.anyOf, given, at);
  const value = schema.type === undefined ? given : asType([schema.type].flat(), given, at, schema);
  if (schema.enum && !schema.enum.includes(value)) {
    throw invalid(`${at} cannot be ${shown(value)}.`, expectation(schema));
  }
  if (typeof value === "number") {
    checkRange(value, schema.minimum, schema.maximum, at);
    if (schema.exclusiveMinimum !== undefined && value <= schema.exclusiveMinimum) {
      throw invalid(`${at} is ${value}.`, `It must be above ${schema.exclusiveMinimum}.`);
    }
  } else if (typeof value === "string") {
    checkRange(value.length, schema.minLength, schema.maxLength, `The length of ${at}`);
    if (schema.pattern && !new RegExp(schema.pattern, "u").test(value)) {
      throw invalid(`${at} cannot be ${shown(value)}.`, expectation(schema));
    }
  } else if (Array.isArray(value)) {
    checkRange(value.length, schema.minItems, schema.maxItems, `The number of items in ${at}`);
    const { items } = schema;
    const schemaAt = (index: number): Schema => (Array.isArray(items) ? items[index] : items) ?? {};
    if (items) return value.map((item, index) => conform(schemaAt(index), item, `${at}[${index}]`));
  } else if (hasFields(schema) || typeof schema.additionalProperties === "object") {
    return conformFields(schema, value as Fields, at);
  }
  return value;
}

function conformToAny(choices: Schema[], given: unknown, at: string): unknown {
  // JSON text of an array or object is taken as that, even where a string would do.
  const value = typeof given === "string" && /^\s*[[{]/.test(given) ? parsed(given) : given;
  const fitting = choices.filter(({ type }) => type === undefined || fits([type].flat(), value));
  let refusal: unknown;
  for (const choice of fitting.length > 0 ? fitting : choices) {
    try {
      return conform(choice, fitting.length > 0 ? value : given, at);
    } catch (error) {
      refusal ??= error;
    }
  }
  throw refusal;
}

function conformFields({ properties = {}, required = [], additionalProperties }: Schema, given: Fields, at: string) {
  const prefix = at && `${at}.`;
  const entries: [string, unknown][] = [];
  for (const [name, value] of Object.entries(given)) {
    if (Object.hasOwn(properties, name)) {
      // Some clients send null for what they leave out.
      const absent = value === undefined || (value === null && !isUntyped(properties[name]));
      if (!absent) entries.push([name, conform(properties[name], value, prefix + name)]);
    } else if (additionalProperties === false) {
      throw invalid(`Unknown argument ${shown(prefix + name)}.`, nearestHint(name, Object.keys(properties)));
    } else {
      const schema = typeof additionalProperties === "object" ? additionalProperties : {};
      entries.push([name, conform(schema, value, prefix + name)]);
    }
  }
  const result: Fields = Object.fromEntries(entries);
  for (const name in properties) {
    if (result[name] === undefined && "default" in properties[name]) result[name] = properties[name].default;
  }
  const missing = required.find((name) => result[name] === undefined);
  if (missing) throw invalid(`${prefix}${missing} is required.`, expectation(properties[missing]));
  return result;
}

function asType(types: string[], given: unknown, at: string, schema: Schema): unknown {
  if (fits(types, given)) return given;
  // Query strings, and some clients, send everything as text. Ids are often sent as numbers.
  const value = typeof given === "string" ? parsed(given) : given;
  if (fits(types, value)) return value;
  if (types.includes("string") && Number.isSafeInteger(given)) return String(given);
  if (typeof given === "string" && types.includes("array") && schema.items?.type === "string" && given[0] !== "[") {
    return [given];
  }
  throw invalid(`${at} must be of type ${types.join(" or ")}, not ${shown(given)}.`, expectation(schema));
}

function fits(types: string[], value: unknown): boolean {
  return types.includes(typeOf(value)) || (types.includes("integer") && Number.isInteger(value));
}

function typeOf(value: unknown): string {
  if (typeof value === "number" && !Number.isFinite(value)) return "infinity";
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

/** A dictionary has free keys, and so no fields. */
export function hasFields({ properties, additionalProperties }: Schema): boolean {
  return properties !== undefined && !additionalProperties;
}

function isUntyped(schema: Schema): boolean {
  return schema.type === undefined && schema.anyOf === undefined;
}

function parsed(text: string): unknown {
  try {
    return parseExactly(text);
  } catch (error) {
    if (error instanceof Failure) throw invalid(error.message, "Check the number.");
    return text;
  }
}

function checkRange(value: number, least: number | undefined, most: number | undefined, what: string): void {
  if (least !== undefined && value < least) throw invalid(`${what} is ${value}.`, `It must be at least ${least}.`);
  if (most !== undefined && value > most) throw invalid(`${what} is ${value}.`, `It must be at most ${most}.`);
}

function expectation(schema: Schema): string {
  const { enum: choices, properties = {}, description } = schema;
  if (choices) return `Use one of: ${choices.join(", ")}.`;
  if (hasFields(schema))
    return `Expected: {${Object.keys(properties).join(", ")}}.${description ? ` ${description}` : ""}`;
  return description ? `Expected: ${description}` : "Correct it and call again.";
}
