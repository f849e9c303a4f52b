import { Failure } from "../contract/errors.ts";
import type { CoveredScript, TestCase, TestSummary } from "../contract/testing.ts";
import { judge, type NotModelled, type ScriptError } from "../contract/verdict.ts";
import { instancePath } from "../rojo/sourcemap.ts";
import type { SuiteOptions, SuiteReport } from "./suites.ts";

const REFUSAL = "needs Roblox Studio";
const MOST_LISTED = 25;

/** All that one run of tests found. Runs are joined with `joined`, and judged by `summaryOf`. */
export interface TestRun {
  tests: TestCase[];
  /** Errors outside any test. */
  errors: ScriptError[];
  notModelled: NotModelled[];
  coverage?: (Omit<CoveredScript, "missed" | "percent"> & { hits: number[] })[];
  /** Why not all the tests could run. */
  failure?: Failure;
}

export type FileOf = (names: string[]) => string | undefined;

export function runOf(report: SuiteReport, { root }: Pick<SuiteOptions, "root">, fileOf?: FileOf): TestRun {
  const placed = (names: string[]) => ({ script: instancePath("game", names), file: fileOf?.(names) });
  const { missing, tests = [], errors = [], coverage } = report;
  return {
    tests: tests.map(({ suite, script = suite, status, ...test }) => ({
      ...test,
      ...placed(script),
      suite: instancePath("game", suite),
      status: status === "failed" && test.message?.includes(REFUSAL) ? "inconclusive" : status,
    })),
    errors: errors
      .filter(({ message }) => !message?.includes(REFUSAL))
      .map(({ script = [], message = "", line }) => ({ source: "edit", message, line, ...placed(script) })),
    notModelled: [],
    coverage: coverage
      ?.map(({ script, hits }) => ({ ...placed(script), hits }))
      .sort((a, b) => a.script.localeCompare(b.script)),
    failure: missing && missingFailure(missing, root),
  };
}

function missingFailure(missing: string, root: string | undefined): Failure {
  if (missing === "root") return new Failure("not_found", `There is nothing at ${root}.`, "Check the root's path.");
  const hint = "Install the project's dev packages, and check that its project file includes them.";
  return new Failure("not_found", `There are specs for ${missing}, but the place has no copy of ${missing}.`, hint);
}

export function joined(first: TestRun, second: TestRun): TestRun {
  return {
    tests: [...first.tests, ...second.tests],
    errors: [...first.errors, ...second.errors],
    notModelled: [...first.notModelled, ...second.notModelled],
    coverage: first.coverage ?? second.coverage,
    failure: first.failure ?? second.failure,
  };
}

/** The counts and the verdict, with the error to give for any but `passed`. */
export function summaryOf(run: TestRun): { summary: TestSummary; error?: Failure } {
  const { tests, errors, notModelled, coverage } = run;
  const having = (status: TestCase["status"]) => tests.filter((test) => test.status === status);
  const [passed, failed, skipped, stopped] = [
    having("passed"),
    having("failed"),
    having("skipped"),
    having("inconclusive"),
  ];
  const failure = run.failure ?? failureAmong(failed.length, tests.length - skipped.length, skipped.length);
  // A framework catches the engine's refusal, so a test that it stopped may be the only trace of one.
  const gaps = notModelled.length > 0 ? notModelled : stopped.map(asGap);
  const { verdict, error } = judge({ failure, errors, notModelled: gaps });
  const summary: TestSummary = {
    success: !error,
    verdict,
    counts: { passed: passed.length, failed: failed.length, skipped: skipped.length, inconclusive: stopped.length },
    failures: [...failed, ...stopped],
    errors,
    notModelled: gaps.length > 0 ? gaps.slice(0, MOST_LISTED) : undefined,
    coverage: coverage?.map(({ hits, ...script }) => ({ ...script, ...linesCovered(hits) })),
  };
  return { summary, error };
}

function asGap({ message = "", script, line }: TestCase): NotModelled {
  return { member: /(\S+) needs Roblox Studio/.exec(message)?.[1] ?? "Something", source: "edit", script, line };
}

function failureAmong(failed: number, ran: number, skipped: number): Failure | undefined {
  if (failed > 0) return new Failure("failed", `${failed} of ${ran} tests failed.`, "Fix them, and run again.");
  if (ran > 0) return undefined;
  if (skipped > 0) return new Failure("not_found", "Every test was skipped.", "Take out a SKIP, or widen the filter.");
  const hint =
    "A spec is a ModuleScript whose name ends in .spec. Check the filter. Specs in Packages or node_modules run only from a root there.";
  return new Failure("not_found", "No tests were found.", hint);
}

/** `missed` is like "4-6, 9". Lines without code do not end a range. */
function linesCovered(hits: number[]): Pick<CoveredScript, "missed" | "percent"> {
  const code = hits.flatMap((count, index) => (count < 0 ? [] : { line: index + 1, ran: count > 0 }));
  const ranges: number[][] = [];
  for (const [index, { line, ran }] of code.entries()) {
    if (ran) continue;
    if (code[index - 1]?.ran === false) ranges[ranges.length - 1][1] = line;
    else ranges.push([line]);
  }
  const percent = code.length === 0 ? 100 : Math.floor((100 * code.filter(({ ran }) => ran).length) / code.length);
  return { percent, missed: ranges.map((range) => range.join("-")).join(", ") };
}
