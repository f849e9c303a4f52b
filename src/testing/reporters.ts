import { join, relative } from "node:path";
import { showSummary, type TestSummary } from "../contract/testing.ts";
import { located } from "../contract/verdict.ts";
import { exportPath, writeAtomically } from "../system/files.ts";
import { summaryOf, type TestRun } from "./result.ts";

export interface ReportFiles {
  junit?: string;
  coverage?: string;
}

/** Checks the paths before any test runs. A report replaces the one before it. */
export function reportFiles({ junit, coverage }: ReportFiles, home: string): ReportFiles {
  const checked = (path: string | undefined, extensions: string[]) =>
    path === undefined ? undefined : exportPath(path, { extensions, overwrite: true, home, project: process.cwd() });
  return { junit: checked(junit, [".xml"]), coverage: checked(coverage, [".info", ".lcov"]) };
}

/** Prints a run, writes its report files, and returns the exit code. Its `file`s are relative to the current folder. */
export async function report(run: TestRun, files: ReportFiles): Promise<number> {
  const { summary, error } = summaryOf(run);
  if (files.junit) await writeAtomically(files.junit, await junitOf(run, error?.message));
  if (files.coverage) await writeAtomically(files.coverage, lcovOf(run));
  if (process.env.GITHUB_ACTIONS === "true") for (const line of annotationsOf(summary)) console.log(line);
  console.log(showSummary(summary));
  if (error && error.code !== "failed") console.error(`${error.message}\n${error.hint}`);
  return error ? 1 : 0;
}

/** `problem` is why the run did not pass. Where no test shows that, a case is added, so that no reader sees success. */
async function junitOf({ tests }: TestRun, problem: string | undefined): Promise<string> {
  const builder = (await import("junit-report-builder")).default.newBuilder();
  for (const [name, cases] of Map.groupBy(tests, ({ suite }) => suite)) {
    const suite = builder.testSuite().name(name);
    for (const { status, message = "", seconds = 0, file, script, line, ...test } of cases) {
      const written = suite
        .testCase()
        .className(name)
        .name(test.name)
        .time(Number(seconds.toFixed(3)));
      if (file) written.file(file);
      if (status === "skipped") written.skipped();
      if (status === "skipped" || status === "passed") continue;
      const detail = located({ script: file ?? script, line }, message);
      if (status === "failed") written.failure(message.split("\n")[0]).stacktrace(detail);
      else written.error(message.split("\n")[0], "inconclusive", detail);
    }
  }
  if (problem && tests.every(({ status }) => status === "passed" || status === "skipped")) {
    builder.testSuite().name("run").testCase().className("run").name("The run as a whole").error(problem);
  }
  return builder.build();
}

function lcovOf({ coverage = [] }: TestRun): string {
  const records = coverage.map(({ file, script, hits }) => {
    const lines = hits.flatMap((count, index) => (count < 0 ? [] : `DA:${index + 1},${count}`));
    const ran = hits.filter((count) => count > 0).length;
    const name = (file ?? script).replace(/[\r\n]/g, " ");
    return ["TN:", `SF:${name}`, ...lines, `LF:${lines.length}`, `LH:${ran}`, "end_of_record\n"].join("\n");
  });
  return records.join("");
}

/** GitHub's workflow commands, which show each failure beside its line. */
function annotationsOf({ failures, errors }: TestSummary): string[] {
  const escaped = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);
  const workspace = process.env.GITHUB_WORKSPACE ?? process.cwd();
  return [...failures, ...errors.map((error) => ({ ...error, name: "Error outside a test" }))].map(
    ({ name, message = "", file, line }) => {
      const path = file && relative(workspace, join(process.cwd(), file)).replaceAll("\\", "/");
      const properties = Object.entries({ file: path, line: path && line, title: name })
        .filter(([, value]) => value)
        .map(([key, value]) => `${key}=${escaped(String(value), /[%\r\n:,]/g)}`);
      return `::error ${properties.join(",")}::${escaped(message, /[%\r\n]/g)}`;
    },
  );
}
