import { Type } from "@sinclair/typebox";
import { dictionary, fields, oneOf, operation, optional, text } from "./operation.ts";

const FEW_MEMBERS = 15;

export const getApi = operation({
  name: "get_api",
  description: "Look up the members of a class, enum, datatype or library. Needs no Studio.",
  toolset: "instances",
  method: "GET",
  path: "/v1/api/:name",
  effect: "read",
  runs: "hub",
  aliases: { className: "name", enumName: "name" },
  input: fields({
    name: text("Part, Enum.Material, CFrame, task, globals…"),
    filter: optional(text("Only members whose name contains this")),
  }),
  output: Type.Object({
    name: Type.String(),
    kind: oneOf(["class", "enum", "datatype", "library"]),
    superclasses: optional(Type.Array(Type.String())),
    creatable: optional(Type.Boolean()),
    service: optional(Type.Boolean()),
    properties: optional(Type.Array(Type.String())),
    methods: optional(Type.Array(Type.String())),
    events: optional(Type.Array(Type.String())),
    callbacks: optional(Type.Array(Type.String())),
    inherited: optional(dictionary<string[]>("Superclass → the names of the members that come from it")),
    functions: optional(Type.Array(Type.String(), { description: "Of a library, or a datatype's constructors" })),
    constants: optional(Type.Array(Type.String())),
    operators: optional(Type.Array(Type.String())),
    items: optional(dictionary<number>("Name → value")),
  }),
  more: "Narrow it with filter.",
  render({ inherited, ...api }) {
    const lists = (["properties", "methods", "events", "callbacks"] as const).map(
      (kind) => [kind, api[kind] ?? []] as const,
    );
    const isShort = lists.flatMap(([, members]) => members).length <= FEW_MEMBERS;
    const owners = Object.entries(isShort || api.name === "Instance" ? {} : (inherited ?? {}));
    // Every class has what Instance has, so its names are enough.
    const common = owners.filter(([owner]) => owner === "Instance" || owner === "Object");
    const hidden = new Set(common.flatMap(([, names]) => names));
    const nameOf = (member: string): string => member.split(/[:(]/)[0];
    const shown = lists.map(
      ([kind, members]) => [kind, members.filter((member) => !hidden.has(nameOf(member)))] as const,
    );
    const current = lists
      .flatMap(([, members]) => members)
      .filter((member) => hidden.has(nameOf(member)) && !member.includes("[deprecated"));
    return JSON.stringify({
      ...api,
      ...Object.fromEntries(shown.map(([kind, members]) => [kind, members.length > 0 ? members : undefined])),
      fromInstance: current.length > 0 ? current.map(nameOf).join(" ") : undefined,
    });
  },
});

export const area = {
  operations: [getApi],
};
