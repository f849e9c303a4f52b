import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { Type } from "@sinclair/typebox";
import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser/lib/esm/main.js";
import { Failure } from "../contract/errors.ts";
import { parseArguments, userText } from "../contract/json.ts";
import { dictionary, fields, type OutputOf, optional, text } from "../contract/operation.ts";
import type { runScriptInPlayMode } from "../contract/playtest.ts";
import type { TestCase } from "../contract/testing.ts";
import { validateInput } from "../contract/validate.ts";

const SCENARIO_FILE = /(^|\.)scenarios\.json$/;
const OTHER_PEOPLES = /^(\.|node_modules$|(Dev|Server)?Packages$)/;
const DEEPEST_FOLDER = 4;

const Scenario = fields({
  name: text("What it shows"),
  actions: optional(Type.Array(dictionary(), { description: "As for send_input" })),
  check: text("Luau that raises an error unless all is well"),
  target: optional(text("Where the check runs: server, client or client-N")),
  players: optional(Type.Integer()),
  timeoutSeconds: optional(Type.Number()),
});
const ScenarioFile = fields({
  version: optional(Type.Integer({ minimum: 1, maximum: 1 })),
  scenarios: Type.Array(Scenario, { description: "A list of {name, actions, check}" }),
});

/** With the file that it is in, relative to the current folder. */
export type Scenario = typeof Scenario.static & { file: string; line: number };

export function scenarioFilesIn(folder: string, depth = 0): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (!entry.isDirectory()) return SCENARIO_FILE.test(entry.name) ? [path] : [];
      if (depth === DEEPEST_FOLDER || OTHER_PEOPLES.test(entry.name)) return [];
      try {
        // A project inside this one has scenarios for a game of its own.
        return readdirSync(path).includes("default.project.json") ? [] : scenarioFilesIn(path, depth + 1);
      } catch {
        return [];
      }
    })
    .sort();
}

export function readScenarios(path: string): Scenario[] {
  const file = relative(process.cwd(), path).replaceAll("\\", "/");
  try {
    const json = userText(readFileSync(path));
    const { scenarios } = validateInput({ input: ScenarioFile }, parseArguments(json)) as typeof ScenarioFile.static;
    const tree = parseTree(json) as Node;
    return scenarios.map((scenario, index) => {
      const offset = findNodeAtLocation(tree, ["scenarios", index, "check"])?.offset;
      return { ...scenario, file, line: json.slice(0, offset).split("\n").length };
    });
  } catch (thrown) {
    const { message, hint } = Failure.from(thrown);
    throw new Failure("invalid_file", `${file}: ${message}`, hint);
  }
}

type Played = OutputOf<typeof runScriptInPlayMode>;

/** Plays one scenario with `play`, which calls run_script_in_play_mode. */
export async function playScenario(
  { name, file, line, check, actions, ...options }: Scenario,
  play: (input: object) => Promise<Played>,
): Promise<TestCase> {
  const test = { suite: file, name, script: file, file, line };
  try {
    const { duration } = await play({ code: check, ...(actions?.length && { actions }), ...options });
    return { ...test, status: "passed", seconds: duration };
  } catch (thrown) {
    const { code, message, partial } = Failure.from(thrown);
    const { errors = [], duration } = (partial ?? {}) as Partial<Played>;
    const status = code === "needs_studio" ? "inconclusive" : "failed";
    // The game's own error is the likelier cause, even where the check failed too.
    const cause = errors.find(({ script }) => script && script !== "code");
    if (!cause) return { ...test, status, message: message.replace(/^code:\d+: /, ""), seconds: duration };
    const { script = file, file: causeFile, line: causeLine } = cause;
    return { ...test, status, message: cause.message, script, file: causeFile, line: causeLine, seconds: duration };
  }
}
