import { invalid, shown } from "../contract/errors.ts";
import { parseExactly } from "../contract/json.ts";
import type { Operation } from "../contract/operation.ts";
import type { Schema } from "../contract/validate.ts";

const ANY_TYPE = ["object", "array", "string", "number", "boolean"];

const takesAnyValue = ({ type, anyOf }: Schema): boolean => type === undefined && anyOf === undefined;

/**
 * An input schema as clients need it. Some refuse a node without a type, and others send such an argument as text, so
 * one that takes any value is asked for as JSON text.
 */
export function advertised({ input }: Operation): Schema {
  const schema: Schema = JSON.parse(JSON.stringify(input));
  for (const argument of Object.values(schema.properties ?? {})) {
    if (!takesAnyValue(argument)) continue;
    Object.assign(argument, { type: "string", description: `${argument.description}, as JSON text` });
  }
  return typed(schema);
}

/** Rules for text and the ban on unknown arguments are left out to save room. The hub checks them, and says what is wrong. */
function typed({ anyOf, properties, items, additionalProperties, ...whole }: Schema): Schema {
  const { pattern: _pattern, minLength: _least, maxLength: _most, ...schema } = whole;
  if (anyOf) {
    const choices = anyOf.map(typed);
    return { ...Object.assign({}, ...choices), ...schema, type: [...new Set(choices.flatMap(({ type }) => type))] };
  }
  return {
    ...schema,
    type: schema.type ?? ANY_TYPE,
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, typed(field)])),
    }),
    ...(items && { items: Array.isArray(items) ? items.map(typed) : typed(items) }),

    ...(additionalProperties && { additionalProperties: additionalProperties === true || typed(additionalProperties) }),
  } as Schema;
}

/** Reads the arguments that were asked for as JSON text. Plain words stay text. */
export function withJsonValues({ input }: Operation, given: unknown): unknown {
  let values = given as Record<string, unknown>;
  for (const name in input.properties) {
    const text = values[name];
    if (typeof text !== "string" || !takesAnyValue(input.properties[name] as Schema)) continue;
    try {
      values = { ...values, [name]: parseExactly(text) };
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      if (/^\s*[[{]/.test(text)) throw invalid(`${name} is not valid JSON: ${shown(text)}.`, "Quote it if it is text.");
    }
  }
  return values;
}
