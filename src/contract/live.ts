import { Type } from "@sinclair/typebox";
import { count, fields, flag, oneOf, operation, optional, text, withDefault } from "./operation.ts";
import { Confirmation } from "./uploads.ts";

/** Roblox stops a task after this long. */
export const LONGEST_TASK_SECONDS = 300;
/** A task may wait for its turn under Roblox's rates, and then in Roblox's queue. */
export const TASK_WAITING_SECONDS = 600;

const place = text("An alias from the signed policy's places");
const strings = Type.Array(Type.String());

export const PublishPlan = Type.Object({
  planId: Type.String(),
  confirmPhrase: Type.String(),
  expiresAt: text("ISO 8601"),
  destination: text("The place's name and ids"),
  latestVersion: Type.Integer(),
  source: Type.String(),
  bytes: Type.Integer(),
  changes: text("A summary of the diff against the latest version"),
  warnings: strings,
});

export const PublishResult = Type.Object({
  version: Type.Integer(),
  published: Type.Boolean({ description: "Whether players get it. If not, it is only saved" }),
  previousVersion: optional(
    Type.Integer({ description: "What players had before, or for a save the latest version before" }),
  ),
  goBack: optional(text("How to return to that version")),
  auditWarning: optional(text("Set when the audit log could not be written")),
});

export const publishPlace = operation({
  name: "publish_place",
  description:
    "Save a version of a Roblox place, or publish it to players. Call with place and either path or window for a plan to show the user, then with planId, confirm and confirmPhrase to send.",
  toolset: "live",
  method: "POST",
  path: "/v1/live/versions",
  effect: "destructive",
  runs: "hub",
  needs: ["credentials", "person", "rojo", "pin"],
  input: fields({
    place: optional(place),
    path: optional(text("A place file or a Rojo project")),
    window: optional(text("In place of path: a headless window's id")),
    publish: flag("Give it to players. Without this it is only saved"),
    ...Type.Partial(Confirmation).properties,
  }),
  output: Type.Partial(Type.Object({ ...PublishPlan.properties, ...PublishResult.properties }), {
    description: "The plan from the first call, the result from the second",
  }),
  waitSeconds: () => 900,
});

export const downloadPlace = operation({
  name: "download_place",
  description: "Download a version of a Roblox place to a file that open_place can open.",
  toolset: "live",
  method: "POST",
  path: "/v1/live/downloads",
  effect: "write",
  runs: "hub",
  needs: ["credentials"],
  input: fields({
    place,
    version: count("The latest saved one if left out", 1),
    output_path: optional(text("A .rbxl path; ALIAS-VERSION.rbxl if left out")),
    overwrite: flag("Replace an existing file"),
  }),
  output: Type.Object({ output_path: Type.String(), version: Type.Integer(), bytes_written: Type.Integer() }),
  waitSeconds: () => 400,
});

export const runInCloud = operation({
  name: "run_in_cloud",
  description:
    "Run Luau on Roblox's own engine, in a version of a place, and return its logs and results. Data stores there are the game's real ones. There is no physics, the place's scripts do not start, and changes to the place are discarded.",
  toolset: "live",
  method: "POST",
  path: "/v1/live/tasks",
  effect: "destructive",
  runs: "hub",
  needs: ["credentials", "person"],
  input: fields({
    place,
    code: Type.String({ minLength: 1, maxLength: 4_000_000, description: "Luau source" }),
    version: count("The published one if left out", 1),
    timeoutSeconds: withDefault(60, count("Seconds to allow the code", 1, LONGEST_TASK_SECONDS)),
  }),
  output: Type.Object({
    task: text("Its path at Roblox"),
    returned: Type.Array(Type.Unknown()),
    logs: Type.Array(Type.Object({ level: oneOf(["output", "info", "warning", "error"]), text: Type.String() })),
    note: Type.String(),
  }),
  more: "Print or return less.",
  waitSeconds: ({ timeoutSeconds }) => timeoutSeconds + TASK_WAITING_SECONDS + 90,
  render: ({ returned = [], logs = [], note }) =>
    [
      `[RETURNED RESULTS] ${JSON.stringify(returned)}`,
      `[NOTE] ${note}`,
      ...logs.map(({ level, text }) => `[${level.toUpperCase()}] ${text}`),
    ].join("\n"),
});

export const getServerLogs = operation({
  name: "get_server_logs",
  description:
    "Read the errors of a place's live servers, grouped and counted, with script and line. Messages may hold players' text.",
  toolset: "live",
  method: "GET",
  path: "/v1/live/server-logs",
  effect: "read",
  runs: "hub",
  needs: ["credentials"],
  input: fields({
    place,
    version: count("The published one if left out", 1),
    warnings: flag("Count warnings too"),
    servers: withDefault(10, count("How many servers to read", 1, 80)),
  }),
  output: Type.Object({
    version: Type.Integer(),
    serversRead: Type.Integer(),
    groups: Type.Array(
      Type.Object({
        level: oneOf(["warning", "error"]),
        message: text("The first of its kind"),
        count: Type.Integer(),
        servers: Type.Integer(),
        script: optional(Type.String()),
        line: optional(Type.Integer()),
        lastSeen: optional(text("ISO 8601")),
      }),
    ),
    gaps: Type.Array(Type.String(), { description: "Why the counts may be too low" }),
  }),
  more: "The most frequent come first.",
  waitSeconds: () => 400,
  render: ({ version, serversRead, groups, gaps }) =>
    [
      `Version ${version}, ${serversRead} servers read: ${groups.length} kinds of message.`,
      ...gaps,
      ...groups.map(({ count, servers, level, script, line, message }) => {
        const where = script && !message.startsWith(`${script}:${line}:`) ? ` (${script}:${line})` : "";
        return `${count}× on ${servers} [${level.toUpperCase()}] ${message}${where}`;
      }),
    ].join("\n"),
});

export const area = { operations: [publishPlace, downloadPlace, runInCloud, getServerLogs] };
