import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Validator } from "@seriousme/openapi-schema-validator";
import { OPERATIONS } from "../../src/contract/index.ts";
import { repository } from "../support/hub.ts";
import { useHub } from "../support/place.ts";

const rig = useHub();

function* walk(schema, path) {
  yield [schema, path];
  for (const [name, field] of Object.entries(schema.properties ?? {})) yield* walk(field, `${path}.${name}`);
  for (const choice of schema.anyOf ?? []) yield* walk(choice, `${path}|`);
  if (schema.items) yield* walk(schema.items, `${path}[]`);
}

test("tools/list keeps to the rules that every client needs", async () => {
  const list = await (await rig.hub.mcp()).listTools();
  expect(list.tools.length).toBeLessThanOrEqual(60);
  expect(Buffer.byteLength(JSON.stringify(list))).toBeLessThanOrEqual(50_000);
  expect(new Set(list.tools.map(({ name }) => name)).size).toBe(list.tools.length);
  const faults = [];
  for (const { name, description, inputSchema, annotations } of list.tools) {
    if (description.length > 2000) faults.push(`${name}: long description`);
    if (inputSchema.type !== "object" || inputSchema.anyOf || inputSchema.oneOf || inputSchema.allOf) faults.push(name);
    if (!annotations.readOnlyHint && typeof annotations.destructiveHint !== "boolean") faults.push(name);
    for (const [schema, path] of walk(inputSchema, name)) {
      if (schema.$ref || schema.$defs || "const" in schema) faults.push(`${path}: $ref or const`);
      if (schema.type === "array" && !schema.items) faults.push(`${path}: array without items`);
      if (schema.enum?.some((value) => typeof value !== "string")) faults.push(`${path}: enum of non-strings`);
      if (/\.\w+$/.test(path) && !schema.description) faults.push(`${path}: not described`);
    }
  }
  expect(faults).toEqual([]);
});

test("the served OpenAPI document is the committed one, is valid, and has every operation", async () => {
  const served = await (await fetch(`${rig.hub.url}/openapi.json`)).json();
  expect(served).toEqual(JSON.parse(readFileSync(join(repository, "openapi", "openapi.json"), "utf8")));
  expect(await new Validator().validate(structuredClone(served))).toEqual({ valid: true });
  const ids = Object.values(served.paths).flatMap((methods) => Object.values(methods).map((each) => each.operationId));
  expect(ids).toEqual(expect.arrayContaining(OPERATIONS.map(({ name }) => name)));
  expect(new Set(ids).size).toBe(ids.length);
});

test("--toolsets narrows the list, and a tool outside it is refused", async () => {
  const client = await rig.hub.mcp({ args: ["--toolsets", "rojo,data"] });
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names.sort()).toEqual(["mock_datastore", "read_datastore", "rojo_build", "rojo_sourcemap"]);
  expect((await client.callTool({ name: "get_api", arguments: { name: "Part" } })).isError).toBe(true);
  expect((await rig.hub.cli(["--stdio", "--toolsets", "scrips"])).stderr).toContain("Nearest: scripts");
});
