import { Type } from "@sinclair/typebox";
import { count, fields, flag, operation, optional, text, withDefault } from "./operation.ts";

const seconds = withDefault(3, Type.Number({ minimum: 0.1, maximum: 60, description: "How long to watch" }));
const target = withDefault(
  "server",
  Type.String({ pattern: "^(server|client(-[1-8])?)$", description: "server, client or client-N" }),
);
const note = optional(Type.String());
const paths = (description: string) => optional(Type.Array(Type.String(), { maxItems: 50, description }));
const lines = (...all: (string | false | undefined)[]): string => all.filter(Boolean).join("\n");
const section = (title: string, rows: string[]): string | false =>
  rows.length > 0 && lines(title, ...rows.map((row) => `  ${row}`));

const cost = {
  script: Type.String(),
  line: optional(Type.Integer({ description: "Where the function starts" })),
  name: optional(Type.String()),
  msPerFrame: Type.Number({ description: "In the function itself, and the engine's members that it calls" }),
  withCalleesMs: Type.Number({ description: "The same, with the other functions that it calls" }),
};

const measured = {
  frames: Type.Integer(),
  averageFrameMs: Type.Number(),
  worstFrames: Type.Array(Type.Object({ atSeconds: Type.Number(), ms: Type.Number() })),
  scripts: Type.Array(Type.Object({ script: Type.String(), msPerFrame: Type.Number() })),
  memory: Type.Array(Type.Object({ category: Type.String(), mb: Type.Number(), grewMb: Type.Number() })),
  grew: Type.Array(
    Type.Object({ parent: Type.String(), className: Type.String(), added: Type.Integer(), now: Type.Integer() }),
  ),
};

export const profileGame = operation({
  name: "profile_game",
  description:
    "Find out what is slow or leaks in the running playtest: milliseconds a frame by function and script, the worst frames, memory, and the instances that piled up. Other calls can play meanwhile.",
  toolset: "debug",
  method: "POST",
  path: "/v1/playtest/profile",
  effect: "write",
  runs: "window",
  needs: ["rojo"],
  input: fields({
    seconds,
    target,
    outputPath: optional(text("A .json file for the whole profile, which speedscope opens")),
    overwrite: flag("Replace that file"),
  }),
  output: Type.Object({
    ...measured,
    functions: Type.Array(Type.Object({ ...cost, file: optional(Type.String()) })),
    outputPath: optional(Type.String()),
  }),
  waitSeconds: (input) => input.seconds + 45,
  render: ({ frames, averageFrameMs, worstFrames, functions, scripts, memory, grew, outputPath }) =>
    lines(
      `${frames} frames of ${averageFrameMs} ms on average. Worst: ${worstFrames.map(({ ms, atSeconds }) => `${ms} ms at ${atSeconds} s`).join(", ")}.`,
      section(
        "Functions, ms a frame (with what they call):",
        functions.map(
          ({ msPerFrame, withCalleesMs, name, script, line, file }) =>
            `${msPerFrame} (${withCalleesMs}) ${name ?? "anonymous"} ${script}:${line ?? "?"}${file ? ` (${file})` : ""}`,
        ),
      ) || "No script of the game took any time to speak of.",
      scripts.length > 1 &&
        section(
          "Scripts, ms a frame:",
          scripts.map(({ msPerFrame, script }) => `${msPerFrame} ${script}`),
        ),
      section(
        "Grew:",
        grew.map(({ added, className, parent, now }) => `+${added} ${className} in ${parent} (now ${now})`),
      ) || "No instances piled up.",
      `Memory, MB: ${memory.map(({ category, mb, grewMb }) => `${category} ${mb} (${grewMb < 0 ? "" : "+"}${grewMb})`).join(", ")}`,
      outputPath && `The whole profile is in ${outputPath}.`,
    ),
});

export const recordProfile = {
  name: "record_profile",
  input: fields({ seconds, keepsAll: Type.Boolean() }),
  output: Type.Object({
    ...measured,
    functions: Type.Array(Type.Object({ ...cost, names: optional(Type.Array(Type.String())) })),
    whole: optional(text("The Script Profiler's own JSON")),
  }),
};

export const traceGame = operation({
  name: "trace_game",
  description:
    "Watch the running playtest: how often each RemoteEvent fires in each direction, with sizes and sample arguments, and a timeline of changes to chosen instances. Other calls can play meanwhile.",
  toolset: "debug",
  method: "POST",
  path: "/v1/playtest/trace",
  effect: "read",
  runs: "plugin",
  input: fields({
    seconds,
    remotes: paths("RemoteEvents, or folders of them. Default: all; [] for none"),
    paths: paths("Instances whose properties, attributes and children to follow"),
    properties: paths("Follow only the properties and attributes of these names"),
    target: { ...target, description: "Where paths are followed: server, client or client-N" } as typeof target,
  }),
  output: Type.Object({
    remotes: Type.Array(
      Type.Object({
        path: Type.String(),
        to: text("server or client-N"),
        calls: Type.Integer(),
        perSecond: Type.Number(),
        averageBytes: Type.Integer({ description: "Of the arguments as JSON, which is more than Roblox sends" }),
        samples: Type.Array(Type.String()),
      }),
    ),
    timeline: Type.Array(
      Type.Object({
        atSeconds: Type.Number(),
        path: Type.String(),
        change: Type.String(),
        value: Type.String(),
        more: optional(Type.Integer({ description: "Changes of this kind that were left out before this last one" })),
      }),
    ),
    note,
  }),
  more: "Name fewer remotes, paths or properties.",
  waitSeconds: (input) => input.seconds + 30,
  render: ({ remotes, timeline, note }) =>
    lines(
      note,
      section(
        "Remotes:",
        remotes.map(
          ({ path, to, calls, perSecond, averageBytes, samples }) =>
            `${path} to ${to}: ${calls} calls, ${perSecond} a second, about ${averageBytes} bytes each. ${samples.join(" ")}`,
        ),
      ) || "No remote fired.",
      section(
        "Changes:",
        timeline.map(
          ({ atSeconds, path, change, value, more }) =>
            `${atSeconds} s ${path} ${change} ${value}${more ? ` (after ${more} more)` : ""}`,
        ),
      ),
    ),
});

export const setBreakpoints = operation({
  name: "set_breakpoints",
  description:
    "Record the stack and locals whenever a playtest reaches a line, or raises an error. The game goes on, and each hit is a console line that starts with [breakpoint]. Replaces the earlier set and lasts across tests; call it with nothing to clear.",
  toolset: "debug",
  method: "PUT",
  path: "/v1/playtest/breakpoints",
  effect: "write",
  runs: "plugin",
  lane: "playtest",
  input: fields({
    breakpoints: optional(
      Type.Array(
        fields({
          path: text("The script, as it stands in the place"),
          line: Type.Integer({ minimum: 1, description: "Recorded before this line runs" }),
          condition: optional(text("A Luau expression that must be true")),
        }),
        { maxItems: 50, description: "Lines to record at" },
      ),
    ),
    onErrors: flag("Also record at each error that nothing catches"),
    maxHits: withDefault(5, count("Hits recorded for each line in a test", 1, 100)),
  }),
  output: Type.Object({
    breakpoints: Type.Array(Type.Object({ path: Type.String(), line: Type.Integer(), text: Type.String() })),
    onErrors: Type.Boolean(),
    note,
  }),
});

export const area = { operations: [profileGame, traceGame, setBreakpoints], commands: [recordProfile] };
