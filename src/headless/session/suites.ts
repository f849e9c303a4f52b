import { blame } from "../../contract/engine.ts";
import { Failure } from "../../contract/errors.ts";
import { RUNNER_NAME } from "../../contract/wire.ts";
import { type EngineRun, type SuiteOptions, suiteSource } from "../../testing/suites.ts";
import { runBatch } from "./batch.ts";
import type { WindowOptions } from "./window.ts";

/** Game time, which runs ahead while tests wait. Each test has a limit of its own. */
const RUN_SECONDS = 3600;

export interface SuiteJob extends SuiteOptions {
  play?: boolean;
  onProgress?(text: string): void;
}

/** Runs a place's suites in a window of their own, which is then thrown away with whatever they changed. */
export async function runSuites(
  { play = false, onProgress, ...options }: SuiteJob,
  window: Omit<WindowOptions, "onCrash">,
): Promise<EngineRun> {
  const [progressMark, reportMark] = [crypto.randomUUID(), crypto.randomUUID()];
  const suites = suiteSource({ ...options, loadsAfresh: !play, progressMark: onProgress && progressMark });
  const script = { name: RUNNER_NAME, source: `print("${reportMark}" .. (function() ${suites} end)())` };
  const crash = Promise.withResolvers<never>();
  let json: string | undefined;
  const running = runBatch(
    { script, play, waitsForAll: false, seconds: RUN_SECONDS },
    {
      ...window,
      mostBusySeconds: Math.max(options.seconds, 1),
      onCrash: crash.reject,
      onOutput(line) {
        if (line.text.startsWith(reportMark)) json = line.text.slice(reportMark.length);
        else if (line.text.startsWith(progressMark)) onProgress?.(line.text.slice(progressMark.length));
        else window.onOutput(line);
      },
    },
  );
  const result = await Promise.race([running, crash.promise]);
  await result.window.close();
  if (json !== undefined) {
    // The specs are the place's scripts, even where one of our functions stands between them and the engine.
    const notModelled = blame(result.report.refusals, () => false).notModelled.map((gap) =>
      gap.script === RUNNER_NAME ? { member: gap.member, source: gap.source } : gap,
    );
    return { report: JSON.parse(json), notModelled, errors: play ? result.errors : undefined };
  }
  const cause = result.isTimeout ? `they were still running after ${RUN_SECONDS} s.` : result.errors.at(-1)?.message;
  throw new Failure("failed", `The suites did not finish: ${cause}`, "Narrow the run with a root or a filter.");
}
