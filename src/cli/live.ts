import { resolve } from "node:path";
import { shellCaller } from "../client/caller.ts";
import { HubClient } from "../client/client.ts";
import { readSettings } from "../config/settings.ts";
import { Failure } from "../contract/errors.ts";
import { downloadPlace, type PublishPlan, publishPlace } from "../contract/live.ts";
import { canAsk } from "../install/perform.ts";

const hubClient = (): HubClient => new HubClient(readSettings(), shellCaller());

export async function download(
  place: string,
  options: { placeVersion?: string; output?: string; overwrite?: boolean },
): Promise<number> {
  const { placeVersion, output, overwrite } = options;
  // The hub reads the number, and words the error if it is none.
  const input = { place, version: placeVersion as never, output_path: output && resolve(output), overwrite };
  const { output_path, version } = await hubClient().call(downloadPlace, input, { caller: { project: process.cwd() } });
  console.log(`Wrote version ${version} to ${output_path}`);
  return 0;
}

export async function publish(
  place: string,
  path: string,
  { live, dryRun, yes }: { live?: boolean; dryRun?: boolean; yes?: boolean },
): Promise<number> {
  if (!yes && !dryRun && !canAsk())
    throw new Failure(
      "invalid_argument",
      "There is no terminal in which to ask.",
      "Add --yes, or --dry-run to see the plan.",
    );
  const client = hubClient();
  const plan = (await client.call(publishPlace, {
    place,
    path: resolve(path),
    publish: live,
  })) as typeof PublishPlan.static;
  console.log(
    [
      `From ${plan.source}`,
      `To ${plan.destination}`,
      `Against version ${plan.latestVersion}: ${plan.changes}`,
      ...plan.warnings.map((line) => `! ${line}`),
    ].join("\n"),
  );
  if (dryRun) return 0;
  const agreed = yes || confirm(live ? "Publish it to players?" : "Save it as a new version?");
  const result = await client.call(publishPlace, {
    planId: plan.planId,
    confirm: agreed,
    confirmPhrase: plan.confirmPhrase,
  });
  console.log(
    result.published
      ? `Published version ${result.version}.`
      : `Saved version ${result.version}. Players do not get it: --live publishes.`,
  );
  for (const line of [result.goBack && `To go back: ${result.goBack}`, result.auditWarning])
    if (line) console.log(line);
  return 0;
}
