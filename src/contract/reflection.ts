import { Type } from "@sinclair/typebox";
import { dictionary, fields, oneOf, operation, optional, text } from "./operation.ts";

export const getApi = operation({
  name: "get_api",
  description: "Look up a class's members and their types, or an enum's items. Needs no Studio.",
  toolset: "instances",
  method: "GET",
  path: "/v1/api/:name",
  effect: "read",
  runs: "hub",
  aliases: { className: "name", enumName: "name" },
  input: fields({
    name: text("A class (Part) or enum (Enum.Material)"),
    filter: optional(text("Only members whose name contains this")),
  }),
  output: Type.Object({
    name: Type.String(),
    kind: oneOf(["class", "enum"]),
    superclasses: optional(Type.Array(Type.String())),
    creatable: optional(Type.Boolean()),
    service: optional(Type.Boolean()),
    properties: optional(Type.Array(Type.String())),
    methods: optional(Type.Array(Type.String())),
    events: optional(Type.Array(Type.String())),
    callbacks: optional(Type.Array(Type.String())),
    items: optional(dictionary<number>("Name → value")),
  }),
  more: "Narrow it with filter.",
});

export const area = {
  operations: [getApi],
};
