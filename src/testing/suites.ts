import { invalid, shown } from "../contract/errors.ts";
import type { NotModelled, ScriptError } from "../contract/verdict.ts";
import discovery from "./luau/discovery.luau" with { type: "text" };
import jest from "./luau/jest.luau" with { type: "text" };
import limits from "./luau/limits.luau" with { type: "text" };
import loader from "./luau/loader.luau" with { type: "text" };
import locating from "./luau/locating.luau" with { type: "text" };
import main from "./luau/main.luau" with { type: "text" };
import testez from "./luau/testez.luau" with { type: "text" };

export interface SuiteOptions {
  /** A path. The default is the whole place. */
  root?: string;
  /** Text that a test's spec and name must contain, in any case. */
  filter?: string;
  /** For each test. */
  seconds: number;
  /** Needs `loadsAfresh`. */
  coverage?: boolean;
  /** Bypasses the cache of `require`, which needs a plugin's rights. Leave it out where the game has just started. */
  loadsAfresh?: boolean;
  /** Each test that starts is printed after this. */
  progressMark?: string;
  /** Runs only every `of`th spec, starting at `index`, which counts from 0. */
  share?: { index: number; of: number };
}

/** What the Luau returns, as JSON. Instances are lists of names from `game` down. */
export interface SuiteReport {
  missing?: "root" | "TestEZ" | "Jest";
  tests?: (Whereabouts & {
    suite: string[];
    name: string;
    status: "passed" | "failed" | "skipped";
    seconds?: number;
  })[];
  /** Those of threads that tests started. */
  errors?: Whereabouts[];
  /** `hits` has one number for each line, and -1 for a line without code. */
  coverage?: { script: string[]; hits: number[] }[];
}

interface Whereabouts {
  message?: string;
  script?: string[];
  line?: number;
}

/** Luau that finds and runs a place's TestEZ and Jest suites, and returns a `SuiteReport` as a JSON string. */
export function suiteSource({ root = "game", ...options }: SuiteOptions): string {
  const asFunction = (source: string): string => `function()\n${source.replaceAll(/^export type/gm, "type")}end`;
  const parts = Object.entries({ discovery, jest, limits, loader, locating, testez }).map(
    ([name, source]) => `${name} = ${asFunction(source)}`,
  );
  // Each byte is written as its number, so that no text of the caller's can become code.
  const bytes = [...Buffer.from(JSON.stringify({ ...options, root: namesIn(root) }))].map((byte) => `\\${byte}`);
  return `return (${asFunction(main)})()({ ${parts.join(", ")} }, "${bytes.join("")}")`;
}

function namesIn(path: string): string[] {
  const whole = /^[[.]/.test(path) ? path : `.${path}`;
  const steps = [...whole.matchAll(/\.([^.[\]]+)|\["((?:[^"\\]|\\.)*)"\]/gy)];
  if (steps.map(([step]) => step).join("") !== whole) {
    throw invalid(`The root ${shown(path)} is not a path of names.`, 'Write it like ReplicatedStorage["My Code"].');
  }
  const names = steps.map(([, plain, quoted]) => plain ?? quoted.replace(/\\(.)/g, "$1"));
  if (names[0] === "game") names.shift();
  return names[0] === "workspace" ? names.with(0, "Workspace") : names;
}

/** What the headless engine found, which also knows what it refused to scripts that caught the error. */
export interface EngineRun {
  report: SuiteReport;
  notModelled: NotModelled[];
  /** In a playtest, the game's own. */
  errors?: ScriptError[];
}
