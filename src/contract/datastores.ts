import { Type } from "@sinclair/typebox";
import { fields, flag, operation, optional, stepFields, text, withDefault } from "./operation.ts";
import { cursor, nextCursor } from "./shapes.ts";

const name = (description: string) => Type.String({ minLength: 1, maxLength: 50, description });
const storeName = name("Data store name");
const scope = withDefault("dev", name("Scope. A game's own default is global"));
const aliases = { name: "storeName", dataStoreName: "storeName" };

export const readDatastore = operation({
  name: "read_datastore",
  description: "Read a data store key, or list keys when key is left out. Uses the scope dev unless told otherwise.",
  toolset: "data",
  method: "GET",
  path: "/v1/datastores",
  effect: "read",
  runs: "plugin",
  requires: "dataStores",
  aliases,
  input: fields({
    storeName,
    key: optional(name("Key to read")),
    scope,
    prefix: optional(text("List only keys that start with this")),
    cursor,
  }),
  output: Type.Object({
    storeName: Type.String(),
    scope: Type.String(),
    key: optional(Type.String()),
    exists: optional(Type.Boolean()),
    value: optional(Type.Unknown()),
    keys: optional(Type.Array(Type.String())),
    cursor: nextCursor,
  }),
  more: "Read the part you need with run_code.",
});

export const mockDatastore = operation({
  name: "mock_datastore",
  description:
    "Set or remove a data store key for a test, in the scope dev, and return its previous value. This is the game's real storage and cannot be undone.",
  toolset: "data",
  method: "PUT",
  path: "/v1/datastores",
  effect: "destructive",
  runs: "plugin",
  requires: "dataStores",
  aliases,
  input: fields({
    storeName,
    key: name("Key to write"),
    value: optional(Type.Unknown({ description: "Any JSON value" })),
    remove: flag("Remove the key instead"),
    scope,
    live: flag("Needed to write outside dev, to players' data"),
  }),
  output: Type.Object({
    storeName: Type.String(),
    scope: Type.String(),
    key: Type.String(),
    previous: Type.Unknown(),
    ...stepFields,
  }),
});

export const area = {
  operations: [readDatastore, mockDatastore],
};
