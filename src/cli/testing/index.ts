import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { readSettings } from "../../config/settings.ts";
import { Failure, invalid } from "../../contract/errors.ts";
import { TEST_SECONDS } from "../../contract/testing.ts";
import { labelled } from "../../headless/command/opening.ts";
import { PlaceFile } from "../../headless/files/place-file.ts";
import { BuiltProject } from "../../headless/files/project.ts";
import { runSuites } from "../../headless/session/suites.ts";
import { Layout, stampOf } from "../../rojo/layout.ts";
import { Owners } from "../../rojo/owners.ts";
import { chooseProjectFile, isProjectPath } from "../../rojo/project.ts";
import { realPath } from "../../system/files.ts";
import { type ReportFiles, report, reportFiles } from "../../testing/reporters.ts";
import { joined, runOf, type TestRun } from "../../testing/result.ts";
import { readScenarios, scenarioFilesIn } from "../../testing/scenarios.ts";
import { clearProgress, showProgress } from "./progress.ts";
import { playScenarios } from "./scenarios.ts";

export interface TestOptions extends ReportFiles {
  root?: string;
  filter?: string;
  play?: boolean;
  timeout?: string;
  scenarios?: string[];
  watch?: boolean;
  cloud?: string;
}

const WATCH_MILLISECONDS = 300;

export async function run(typed: string | undefined, options: TestOptions): Promise<number> {
  const seconds = Number(options.timeout ?? TEST_SECONDS);
  if (!(seconds > 0 && seconds <= 600)) throw invalid(`--timeout is "${options.timeout}".`, "Give seconds, up to 600.");
  if (options.play && options.coverage) throw invalid("Lines are counted only in edit.", "Leave out --play.");
  if (options.cloud && (options.play || options.coverage || options.watch)) {
    throw invalid(
      "Roblox's tasks have no playtest and count no lines, and each run saves a version.",
      "With --cloud, leave out --play, --coverage and --watch.",
    );
  }
  const files = reportFiles(options, readSettings().home);
  const path = realPath(placeOrProject(typed));
  // Exiting, unlike the signal itself, ends the processes that play scenarios.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
  const once = async (): Promise<number> => report(await runAll(path, options, seconds), files);
  if (!options.watch) return once();
  for (;;) {
    const watched = watchedPaths(path, options);
    const stamp = stampOf(watched);
    await once();
    console.log("Waiting for a change. Ctrl+C stops it.\n");
    while (stampOf(watched) === stamp) await Bun.sleep(WATCH_MILLISECONDS);
  }
}

function placeOrProject(typed: string | undefined): string {
  if (typed === undefined || isProjectPath(typed)) return chooseProjectFile(typed, process.cwd());
  if (existsSync(typed)) return resolve(typed);
  throw new Failure("not_found", `There is nothing at ${typed}.`, "Name a place file, a model or a Rojo project.");
}

function watchedPaths(path: string, options: TestOptions): string[] {
  const layout = isProjectPath(path) ? new Layout(path) : undefined;
  return [path, ...(layout?.structure ?? []), ...(layout?.contents ?? []), ...scenarioFiles(path, options)];
}

/** A place file has no folder of its own in which to look, and a root picks specs alone. */
function scenarioFiles(path: string, { scenarios, root }: TestOptions): string[] {
  return scenarios ?? (isProjectPath(path) && root === undefined ? scenarioFilesIn(dirname(path)) : []);
}

/** Whatever stops the run is a result too, so that no report of an earlier run is left standing. */
async function runAll(path: string, options: TestOptions, seconds: number): Promise<TestRun> {
  const nothing: TestRun = { tests: [], errors: [], notModelled: [] };
  try {
    const filter = options.filter?.toLowerCase() ?? "";
    const scenarios = scenarioFiles(path, options)
      .flatMap(readScenarios)
      .filter(({ file, name }) => `${file} ${name}`.toLowerCase().includes(filter));
    const suites = await runSpecs(path, options, seconds);
    if (scenarios.length === 0) return suites;
    return joined(suites, { ...nothing, tests: await playScenarios(path, scenarios, showProgress) });
  } catch (thrown) {
    const { code, message, hint } = Failure.from(thrown);
    return { ...nothing, failure: new Failure(code === "failed" ? "invalid_file" : code, message, hint) };
  } finally {
    clearProgress();
  }
}

async function runSpecs(path: string, { root, filter, play, coverage, cloud }: TestOptions, seconds: number) {
  showProgress("Opening");
  const [project, owners] = isProjectPath(path)
    ? await Promise.all([BuiltProject.from(path), Owners.ofBuilt(path, process.cwd(), {})])
    : [];
  const { services, name } = project?.place ?? new PlaceFile(path);
  const fileOf = (names: string[]): string | undefined => owners?.fileOf(names);
  if (cloud) {
    const { runInTheCloud } = await import("./cloud.ts");
    return runInTheCloud({ alias: cloud, path, services, fileOf }, { root, filter, seconds });
  }
  const { report, notModelled, errors } = await runSuites(
    { root, filter, play, seconds, coverage: coverage !== undefined, onProgress: showProgress },
    {
      services,
      name,
      placeId: 0,
      onOutput(line) {
        clearProgress();
        console.error(labelled(line));
      },
    },
  );
  const run = runOf(report, { root }, fileOf);
  return { ...run, notModelled, errors: errors ?? run.errors };
}
