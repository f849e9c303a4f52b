import { DEFAULT_PORT } from "../config/settings.ts";
import { AFTER_HEADER, CALLER_HEADERS, callerFieldsOf } from "../contract/caller.ts";
import { ERROR_STATUS } from "../contract/errors.ts";
import { OPERATIONS } from "../contract/index.ts";
import { type Operation, takesQuery } from "../contract/operation.ts";
import type { Schema } from "../contract/validate.ts";
import { PRODUCT, VERSION } from "../contract/version.ts";
import { getConnectedInstances, Identity, ProxyRequest } from "../contract/windows.ts";

const json = (schema: object) => ({ "application/json": { schema } });
const answers = (description: string, content?: object) => ({
  200: { description, content },
  default: { $ref: "#/components/responses/Error" },
});
const stringIn = (place: string, name: string, description: string) => ({
  name,
  in: place,
  description,
  schema: { type: "string" },
});

const HEADERS = {
  ...Object.fromEntries(
    Object.entries(CALLER_HEADERS).map(([field, { header, description }]) => [
      field,
      stringIn("header", header, description),
    ]),
  ),
  after: stringIn("header", AFTER_HEADER, "The key of an unanswered write that must be queued before this one."),
  key: stringIn("header", "Idempotency-Key", "A write repeated under one key returns its first result."),
};

function headersOf(operation: Operation): string[] {
  return [...(operation.effect === "read" ? [] : ["key", "after"]), ...callerFieldsOf(operation)];
}

function describe(operation: Operation): object {
  const { properties = {}, required = [] } = operation.input as Schema;
  const inPath = (name: string): boolean => operation.path.split("/").includes(`:${name}`);
  const parameters = Object.entries(properties)
    .filter(([name]) => inPath(name) || takesQuery(operation))
    .map(([name, schema]) => ({
      name,
      in: inPath(name) ? "path" : "query",
      required: required.includes(name),
      description: schema.description,
      schema,
    }));
  const body = {
    ...operation.input,
    properties: Object.fromEntries(Object.entries(properties).filter(([name]) => !inPath(name))),
    required: required.filter((name) => !inPath(name)),
  };
  return {
    operationId: operation.name,
    tags: [operation.toolset],
    summary: operation.name,
    description: operation.description,
    parameters: [...parameters, ...headersOf(operation).map((name) => ({ $ref: `#/components/parameters/${name}` }))],
    requestBody: takesQuery(operation) ? undefined : { required: body.required.length > 0, content: json(body) },
    responses: answers("Success", { ...(operation.picture && { "image/png": {} }), ...json(operation.output) }),
  };
}

const bridge = (operationId: string, description: string, rest: object) => ({
  operationId,
  tags: ["bridge"],
  summary: operationId,
  description,
  ...rest,
});
const asPlugin = { security: [{ pluginKey: [] }] };
const anyObject = json({ type: "object" });

const BRIDGE_PATHS = {
  "/identity": {
    get: bridge("get_identity", "Tell this hub from another program on the port.", {
      security: [],
      responses: answers("The hub", json(Identity)),
    }),
  },
  "/status": {
    get: bridge("get_status", "The same as get_connected_instances.", {
      responses: answers("The windows", json(getConnectedInstances.output)),
    }),
  },
  "/proxy": {
    post: bridge("proxy", "Call any operation by name, routed by PlaceId.", {
      requestBody: { required: true, content: json(ProxyRequest) },
      responses: answers("{id, result}", anyObject),
    }),
  },
  "/mcp": {
    post: bridge("mcp", "The MCP tools over Streamable HTTP.", {
      parameters: [stringIn("query", "toolsets", "Comma-separated toolsets to list")],
      requestBody: { required: true, content: anyObject },
      responses: answers("JSON-RPC messages", { "text/event-stream": {} }),
    }),
  },
  "/request": {
    get: bridge("poll", "A plugin's long poll for its next command, held up to 15 s.", {
      ...asPlugin,
      parameters: [stringIn("query", "context", "The plugin's PlaceId"), stringIn("query", "name", "The place's name")],
      responses: { ...answers("{id, tool, params}", anyObject), 204: { description: "No command yet" } },
    }),
  },
  "/response": {
    post: bridge("respond", "A plugin's answer: {id, result, error}.", {
      ...asPlugin,
      requestBody: { required: true, content: anyObject },
      responses: answers("Taken", anyObject),
    }),
  },
};

const ERROR = {
  type: "object",
  required: ["error"],
  description: "Beside `error` stands whatever part of the output exists.",
  properties: {
    error: {
      type: "object",
      required: ["code", "message", "hint"],
      properties: {
        code: { type: "string", enum: Object.keys(ERROR_STATUS) },
        message: { type: "string", description: "The cause" },
        hint: { type: "string", description: "The next step" },
        callId: { type: "string", description: "For get_call_status" },
      },
    },
  },
};

export function openApiDocument(): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const operation of OPERATIONS) {
    const path = operation.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [operation.method.toLowerCase()]: describe(operation) };
  }
  return {
    openapi: "3.1.0",
    info: { title: PRODUCT, version: VERSION, description: "Work in Roblox Studio, or in a place file, over HTTP." },
    servers: [
      { url: "/", description: "The hub that served this document" },
      { url: `http://127.0.0.1:${DEFAULT_PORT}`, description: "The default address" },
    ],
    security: [{ token: [] }],
    paths: { ...paths, ...BRIDGE_PATHS },
    components: {
      securitySchemes: {
        token: { type: "http", scheme: "bearer", description: "Printed by `rbx-studio-mcp token`" },
        pluginKey: { type: "http", scheme: "bearer", description: "The file plugin-key in the config folder" },
      },
      parameters: HEADERS,
      responses: { Error: { description: "Any failure", content: json(ERROR) } },
    },
  };
}
