import { setTimeout as sleep } from "node:timers/promises";
import { shellCaller } from "../client/caller.ts";
import { HubClient } from "../client/client.ts";
import { readSettings } from "../config/settings.ts";
import { Failure } from "../contract/errors.ts";
import type { OutputOf } from "../contract/operation.ts";
import { syncScripts } from "../contract/sync.ts";

type Action = "pull" | "push" | "status";

interface SyncOptions {
  folder?: string;
  instanceId?: string;
  watch?: boolean;
}

const SHORTEST_PAUSE_MILLISECONDS = 700;
/** Looking at a large place takes a while, and Studio should be free for most of the time. */
const PAUSE_PER_WORK = 4;

export async function run(action: Action | undefined, { folder, instanceId, watch }: SyncOptions): Promise<number> {
  const client = new HubClient(readSettings(), shellCaller());
  const sync = (which: Action): Promise<OutputOf<typeof syncScripts>> =>
    client.call(syncScripts, { action: which, folder, instance_id: instanceId });
  if (!watch) {
    const output = await sync(action ?? "status");
    console.log(syncScripts.render?.(output, Number.POSITIVE_INFINITY));
    return output.conflicts.length > 0 ? 1 : 0;
  }
  if (action === "status")
    throw new Failure("invalid_argument", "status changes nothing, so there is nothing to watch.", "Leave it out.");
  console.log(`Watching ${(await sync("status")).folder}. Stop with Ctrl+C.`);
  for (let told = new Set<string>(); ; ) {
    const started = performance.now();
    const problems = await round(action ? [action] : ["pull", "push"], sync);
    for (const problem of problems) if (!told.has(problem)) console.error(problem);
    told = problems;
    await sleep(Math.max(SHORTEST_PAUSE_MILLISECONDS, PAUSE_PER_WORK * (performance.now() - started)));
  }
}

/** Prints what it did, and returns what is in the way. A file that does not compile yet must not end the watch. */
async function round(
  actions: Action[],
  sync: (action: Action) => Promise<OutputOf<typeof syncScripts>>,
): Promise<Set<string>> {
  const problems = new Set<string>();
  for (const action of actions) {
    try {
      const { done, conflicts, toPush } = await sync(action);
      for (const line of done) console.log(`${action === "pull" ? "Pulled" : "Pushed"} ${line}`);
      for (const line of conflicts) problems.add(`Conflict in ${line}`);
      if (toPush.length === 0) break;
    } catch (thrown) {
      const { message, hint } = Failure.from(thrown);
      problems.add(`${message} ${hint}`);
    }
  }
  return problems;
}
