import { shellCaller } from "../../client/caller.ts";
import { HubClient } from "../../client/client.ts";
import { readSettings } from "../../config/settings.ts";
import { Failure } from "../../contract/errors.ts";
import { LONGEST_TASK_SECONDS, publishPlace, runInCloud } from "../../contract/live.ts";
import { allInstances, type RbxInstance } from "../../rbxm/index.ts";
import { type FileOf, joined, runOf, type TestRun } from "../../testing/result.ts";
import { type SuiteOptions, suiteSource } from "../../testing/suites.ts";
import { clearProgress, showProgress } from "./progress.ts";

/** Roblox starts no more than this in a minute, so a sixth would only wait. */
const MOST_TASKS = 5;

export interface CloudTest {
  alias: string;
  /** The place file or project, and what it holds. */
  path: string;
  services: RbxInstance[];
  fileOf: FileOf;
}

/** Saves a version that players do not get, and spreads its specs over tasks that run side by side. */
export async function runInTheCloud(
  { alias: place, path, services, fileOf }: CloudTest,
  options: SuiteOptions,
): Promise<TestRun> {
  const client = new HubClient(readSettings(), shellCaller());
  const specs = allInstances(services).filter(
    ({ className, name }) => className === "ModuleScript" && /\.(spec|test)$/.test(name),
  );
  const of = Math.min(MOST_TASKS, Math.max(1, specs.length));
  const scripts = Array.from({ length: of }, (_, index) => suiteSource({ ...options, share: { index, of } }));
  showProgress("Saving a version");
  const { planId, confirmPhrase, warnings = [] } = await client.call(publishPlace, { place, path });
  const { version } = await client.call(publishPlace, { planId, confirm: true, confirmPhrase });
  clearProgress();
  console.error(
    [`Saved version ${version} of ${place}. Its data stores are the game's real ones.`, ...warnings].join("\n"),
  );
  showProgress(`Running ${of} tasks on Roblox`);
  const runs = scripts.map(async (code): Promise<TestRun> => {
    try {
      const { returned, logs } = await client.call(runInCloud, {
        place,
        version,
        code,
        timeoutSeconds: LONGEST_TASK_SECONDS,
      });
      clearProgress();
      for (const { text } of logs) console.error(text);
      return runOf(JSON.parse(returned[0] as string), options, fileOf);
    } catch (thrown) {
      // The other tasks' results still count, and this one's specs must not pass unseen.
      return { tests: [], errors: [], notModelled: [], failure: Failure.from(thrown) };
    }
  });
  return (await Promise.all(runs)).reduce(joined);
}
