import { type Static, Type } from "@sinclair/typebox";
import { CAPABILITIES } from "./capabilities.ts";
import { count, dictionary, fields, flag, oneOf, operation, optional, text, withDefault } from "./operation.ts";

export const Mode = oneOf(["edit", "play", "run"]);

const ConnectedWindow = Type.Object({
  id: Type.String(),
  placeId: Type.String(),
  placeName: Type.String(),
  mode: Mode,
  targets: Type.Array(Type.String()),
  queue: Type.Integer({ description: "Calls waiting or running" }),
  lastSeenSeconds: Type.Integer(),
  transport: oneOf(["websocket", "poll", "reconnecting"]),
  pluginVersion: Type.String(),
  headless: Type.Boolean(),
  capabilities: Type.Array(oneOf(CAPABILITIES), { description: "What this window can do that some cannot" }),
  headlessPort: optional(Type.Integer()),
  file: optional(text("The file that a headless window was opened from")),
});
export type ConnectedWindow = Static<typeof ConnectedWindow>;

export const getConnectedInstances = operation({
  name: "get_connected_instances",
  description: "List the connected Studio windows. Pass a window's id as instance_id when there are several.",
  toolset: "core",
  method: "GET",
  path: "/v1/windows",
  effect: "read",
  runs: "hub",
  input: fields({}),
  output: Type.Object({
    instances: Type.Array(ConnectedWindow),
    count: Type.Integer(),
    refused: Type.Array(Type.String(), { description: "Plugins lately turned away, and why" }),
  }),
});

export const getStudioMode = operation({
  name: "get_studio_mode",
  description:
    "Report the place's name and id, whether it is in edit, play or run mode, the live targets and your project folder.",
  toolset: "core",
  method: "GET",
  path: "/v1/mode",
  effect: "read",
  runs: "window",
  input: fields({}),
  output: Type.Object({
    mode: Mode,
    placeName: Type.String(),
    placeId: Type.String(),
    targets: Type.Array(Type.String()),
    project: optional(text("The caller's project folder, for Rojo, builds and relative paths")),
    note: optional(Type.String()),
  }),
});

export const CALL_STATES = ["queued", "running", "done", "never_run", "unknown"] as const;
export type CallState = (typeof CALL_STATES)[number];

const callId = text("The callId from an error, or your Idempotency-Key");
const CallStatus = Type.Object({
  id: Type.String(),
  state: oneOf(CALL_STATES),
  tool: optional(Type.String()),
  window: optional(Type.String()),
  progress: optional(Type.String()),
  succeeded: optional(Type.Boolean()),
  result: optional(Type.Unknown({ description: "The call's output, or its error body" })),
  note: optional(Type.String()),
});

export const getCallStatus = operation({
  name: "get_call_status",
  description:
    "Find out what became of a call that timed out: queued, running, done (with its result), never_run or unknown. Check this before repeating a write.",
  toolset: "core",
  method: "GET",
  path: "/v1/calls/:callId",
  effect: "read",
  runs: "hub",
  aliases: { id: "callId" },
  input: fields({ callId }),
  output: CallStatus,
});

export const cancelCall = operation({
  name: "cancel_call",
  description: "Cancel a call. A queued one never runs. Running code, input and playtests stop; other writes finish.",
  toolset: "core",
  tool: false,
  method: "DELETE",
  path: "/v1/calls/:callId",
  effect: "write",
  runs: "hub",
  input: fields({ callId }),
  output: CallStatus,
});

export const listCalls = operation({
  name: "list_calls",
  description: "List the most recent calls, newest first.",
  toolset: "core",
  tool: false,
  method: "GET",
  path: "/v1/calls",
  effect: "read",
  runs: "hub",
  input: fields({ limit: withDefault(50, count("How many", 1, 200)) }),
  output: Type.Object({
    calls: Type.Array(
      Type.Object({
        id: Type.String(),
        tool: Type.String(),
        window: optional(Type.String()),
        state: oneOf(CALL_STATES),
        error: optional(text("The error's code")),
        at: text("ISO 8601"),
        milliseconds: optional(Type.Number()),
        project: optional(Type.String()),
      }),
    ),
  }),
});

export const stopHubOperation = operation({
  name: "stop_hub",
  description: "Stop the hub.",
  toolset: "core",
  tool: false,
  method: "POST",
  path: "/v1/hub/stop",
  effect: "write",
  runs: "hub",
  input: fields({ ifIdle: flag("Only if no call is queued or running") }),
  output: Type.Object({ stopping: Type.Boolean() }),
});

export const Identity = Type.Object({
  name: Type.String(),
  version: Type.String(),
  protocol: Type.Integer(),
  pid: Type.Integer(),
  bootId: Type.String(),
});
export type Identity = Static<typeof Identity>;

export const ProxyRequest = fields({
  id: optional(text("Works as an idempotency key")),
  context: optional(text("The PlaceId to route to")),
  tool: text("An operation's name"),
  params: optional(dictionary("Its arguments")),
});

export const area = {
  operations: [getConnectedInstances, getStudioMode, getCallStatus, cancelCall, listCalls, stopHubOperation],
  commands: [getStudioMode],
};
