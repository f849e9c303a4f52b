import { type Static, Type } from "@sinclair/typebox";
import { fitLines, fitMiddle } from "./fit.ts";
import {
  count,
  DEFAULT_WAIT_SECONDS,
  fields,
  flag,
  oneOf,
  operation,
  optional,
  stepFields,
  target,
  text,
  withDefault,
} from "./operation.ts";

export const timeoutSeconds = withDefault(
  DEFAULT_WAIT_SECONDS,
  Type.Number({ minimum: 0.1, maximum: 3600, description: "Seconds to allow" }),
);

export const runCode = operation({
  name: "run_code",
  description:
    "Run Luau in Studio and return what it prints and returns. In edit it has plugin rights and is one undo step (delete with Parent = nil; Destroy cannot be undone). With target server or client it runs inside the playtest and sees the game's live modules. Code that never yields freezes Studio.",
  toolset: "core",
  method: "POST",
  path: "/v1/code",
  effect: "destructive",
  runs: "plugin",
  aliases: { command: "code", timeout: "timeoutSeconds" },
  input: fields({ code: text("Luau source"), timeoutSeconds, target }),
  output: Type.Object({
    output: Type.Array(Type.Object({ level: oneOf(["output", "warning"]), text: Type.String() })),
    returned: Type.Array(Type.Unknown(), { description: "One item for each returned value" }),
    omittedLines: optional(Type.Integer({ description: "Printed lines that were dropped from the middle" })),
    ...stepFields,
  }),
  more: "Print or return less, or fetch it in parts.",
  waitSeconds: (input) => input.timeoutSeconds,
  render({ output, returned, note }, room) {
    const more = "Print or return less, or fetch it in parts.";
    const lines = output.map((line) => `[${line.level.toUpperCase()}] ${line.text}`);
    const log = [...(note ? [`[NOTE] ${note}`] : []), ...lines].join("\n");
    const value = returned.length > 0 ? `[RETURNED RESULTS] ${returned.map(showValue).join(", ")}` : "";
    // The value gets its room first, since printed lines can be had again from the console.
    const shown = fitLines(value, room - 1 - Math.min(log.length, Math.floor(room / 4)), more);
    return [fitMiddle(log, room - 1 - shown.length, more), shown].filter(Boolean).join("\n") || "(no output)";
  },
});

function showValue(value: unknown): string {
  return value === null ? "nil" : JSON.stringify(value);
}

const LEVELS = ["output", "info", "warning", "error"] as const;

export const LogLine = Type.Object({
  source: text("edit, server or client-N"),
  level: oneOf(LEVELS),
  text: Type.String(),
  time: Type.Number({ description: "Unix seconds" }),
  repeats: optional(Type.Integer({ description: "Times in a row, when more than one" })),
  stack: optional(Type.Array(Type.String())),
});

export function showLogLine({ source, level, text, repeats, stack = [] }: Static<typeof LogLine>): string {
  const frames = stack.map((frame) => `\n    ${frame}`).join("");
  return `[${source}] [${level.toUpperCase()}] ${text}${repeats ? ` (×${repeats})` : ""}${frames}`;
}

export const getConsoleOutput = operation({
  name: "get_console_output",
  description:
    "Read Studio's Output: edit, server and client lines in order, with stack traces, repeats folded. Playtest lines stay after it stops.",
  toolset: "core",
  method: "GET",
  path: "/v1/console",
  effect: "read",
  runs: "plugin",
  valueAliases: { level: { warn: "warning", print: "output" } },
  input: fields({
    lines: withDefault(200, count("How many of the last lines", 1, 5000)),
    level: optional(oneOf(LEVELS, "Only this level")),
    text: optional(text("Only lines containing this, any case")),
    source: optional(Type.String({ pattern: target.pattern, description: "Only edit, server, client or client-N" })),
    cursor: optional(text("From an earlier call: only newer lines")),
  }),
  aliases: { target: "source" },
  output: Type.Object({ lines: Type.Array(LogLine), cursor: Type.String(), note: optional(Type.String()) }),
  keepEnd: true,
  more: "Filter by level, text or source to see earlier lines.",
  render: ({ lines, cursor, note }) =>
    [...lines.map(showLogLine), ...(note ? [note] : []), `cursor: ${cursor}`].join("\n"),
});

export const undo = operation({
  name: "undo",
  description:
    "Revert your own latest change to the place, script text included. Refuses if a person or another agent has changed it since.",
  toolset: "core",
  method: "POST",
  path: "/v1/undo",
  effect: "destructive",
  runs: "plugin",
  input: fields({
    redo: flag("Apply the step you last undid again"),
    stepId: optional(text("From a write's result, if you made it in an earlier session")),
  }),
  output: Type.Object({
    action: oneOf(["undone", "redone"]),
    step: Type.String(),
    changes: Type.Array(Type.String(), { description: "What the step had changed" }),
    note: optional(Type.String()),
  }),
});

export const area = {
  operations: [runCode, getConsoleOutput, undo],
};
