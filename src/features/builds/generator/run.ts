import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { type ErrorBody, Failure } from "../../../contract/errors.ts";
import { selfCommand } from "../../../system/self.ts";
import { TookTooLong } from "./failures.ts";
import { type Generated, type Job, TIME_LIMIT_SECONDS } from "./job.ts";

/** The process stops itself at the limit. This is for code stuck inside one built-in call, where it cannot. */
const KILL_AFTER_MILLISECONDS = (TIME_LIMIT_SECONDS + 1) * 1000;

/** Each process may take its full memory limit, so only a few run at once. */
const inSlot = pLimit(Math.min(4, Math.max(2, availableParallelism())));

/** Runs generator code in a process of its own, so that the hub keeps answering and gets the memory back. */
export function generate(job: Job, signal: AbortSignal): Promise<Generated> {
  return inSlot(() => runProcess(job, signal));
}

async function runProcess(job: Job, cancelled: AbortSignal): Promise<Generated> {
  refuseIfCancelled(cancelled);
  const overdue = AbortSignal.timeout(KILL_AFTER_MILLISECONDS);
  const child = Bun.spawn(selfCommand("generator"), {
    stdin: new Blob([JSON.stringify(job)]),
    stderr: "pipe",
    signal: AbortSignal.any([cancelled, overdue]),
    killSignal: "SIGKILL",
    windowsHide: true,
  });
  const [output, complaint, exitCode] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited]);
  refuseIfCancelled(cancelled);
  if (exitCode !== 0) {
    throw overdue.aborted
      ? new TookTooLong()
      : new Error(`The generator ended with ${exitCode}: ${complaint.slice(0, 500)}`);
  }
  const answer: Generated | ErrorBody = JSON.parse(output);
  if ("error" in answer) throw Failure.fromBody(answer);
  return answer;
}

function refuseIfCancelled(signal: AbortSignal): void {
  if (signal.aborted) throw new Failure("cancelled", "The call was cancelled.", "Nothing was saved.");
}
