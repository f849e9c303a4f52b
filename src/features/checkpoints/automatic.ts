import { capturePlace } from "../../contract/checkpoints.ts";
import { Failure } from "../../contract/errors.ts";
import type { Call } from "../../hub/calls/call.ts";
import { Checkpoints } from "./store.ts";

const FRESH_MILLISECONDS = 30 * 60_000;
const LONGEST_DELAY_MILLISECONDS = 2_000;
/** Of that, what is left for writing the files. */
const STORING_MILLISECONDS = 150;

/** Takes a checkpoint before a write, unless the place has a fresh one. Gives a note for the reply if it could not. */
export async function takeBeforeWrite(call: Call): Promise<string | undefined> {
  const { window } = call;
  const store = new Checkpoints(call);
  // An unpublished place of the same name, from another window, may be another place.
  const latest = store.list().find((each) => window.place.isCertain || each.window === window.id);
  window.checkpointDueAt = (latest ? Date.parse(latest.createdAt) : 0) + FRESH_MILLISECONDS;
  if (window.checkpointDueAt > Date.now()) return undefined;
  // A caller's own timeout is for its write.
  const patience = Math.min(LONGEST_DELAY_MILLISECONDS - STORING_MILLISECONDS, (call.deadline - Date.now()) / 2);
  let cause: string | undefined;
  try {
    await store.addAutomatic(await call.readWithin(patience, capturePlace, { ids: [], isInTurn: true }), "auto");
  } catch (thrown) {
    const { code, message } = Failure.from(thrown);
    // The write will not run either, so the next one tries again.
    if (call.cancellation.reason || code === "not_delivered") throw thrown;
    cause = code === "timeout" ? "It would have delayed this write." : message;
  }
  window.checkpointDueAt = Date.now() + FRESH_MILLISECONDS;
  return cause && `No checkpoint was taken first. ${cause} Call create_checkpoint to have one.`;
}
