import { Failure, messageOf } from "../../contract/errors.ts";
import type { runInCloud } from "../../contract/live.ts";
import type { InputOf, OutputOf } from "../../contract/operation.ts";
import { CloudError } from "../../open-cloud/errors.ts";
import type { Task } from "../../open-cloud/luau-tasks.ts";
import { sha256 } from "../uploads/files.ts";
import type { UploadCall } from "../uploads/upload-state.ts";
import type { Gate } from "./gate.ts";

type Output = OutputOf<typeof runInCloud>;

const REAL_DATA = "This ran on Roblox's servers, where data stores are the game's real ones.";
const SHOWN_CODE_CHARACTERS = 2_000;
const LEVELS: Record<string, Output["logs"][number]["level"]> = { INFO: "info", WARNING: "warning", ERROR: "error" };

export async function runTask(
  gate: Gate,
  { place: alias, code, version, timeoutSeconds }: InputOf<typeof runInCloud>,
  call: UploadCall,
): Promise<Output> {
  const { place, cloud, tasks, audit, checkAgain } = gate.open(call, alias, "execute");
  const script = code.replace(/^\uFEFF/, "");
  const shown =
    script.length > SHOWN_CODE_CHARACTERS
      ? `${script.slice(0, SHOWN_CODE_CHARACTERS)}\n… and ${script.length - SHOWN_CODE_CHARACTERS} more characters`
      : script;
  const agrees = call.askPerson(
    `Run this code in place ${place.placeId} on Roblox's servers? It can change the game's real data stores.\n\n${shown}`,
  );
  const entry = { plan_id: crypto.randomUUID(), place_id: place.placeId };
  if (agrees === false) {
    audit.tryAppend({ event: "task_denied", ...entry, reason: "The user declined." });
    throw new Failure("forbidden", "The user declined. Nothing was sent.", "Do not ask again unless they do.");
  }
  let started: Task | undefined;
  const task = await tasks
    .run(cloud, {
      place,
      version,
      script,
      timeoutSeconds,
      signal: call.signal,
      beforeSending() {
        checkAgain();
        const { address } = cloud;
        audit.append({
          event: "task_sending",
          ...entry,
          address,
          version,
          sha256: sha256(script),
          client: call.caller.client,
          person_asked: agrees === true,
        });
      },
      onState(latest) {
        if (!started) audit.tryAppend({ event: "task_started", ...entry, task: latest.path });
        started = latest;
        call.progress(`The task is ${latest.state}.`);
      },
    })
    .catch((thrown) => {
      const mayRun = started !== undefined || (thrown instanceof CloudError && thrown.traits.uncertain);
      audit.tryAppend({ event: mayRun ? "task_unknown" : "task_failed", ...entry, error: messageOf(thrown) });
      if (!mayRun) throw thrown;
      const what = started
        ? `The task ${started.path} started, and its end is not known.`
        : "It is not known whether the task started.";
      throw new Failure(
        "outcome_unknown",
        `${what} ${messageOf(thrown)}`,
        "It was not sent again, and cannot be stopped. Check its effect before you repeat it.",
      );
    });
  audit.tryAppend({ event: "task_finished", ...entry, state: task.state });
  const output: Output = { task: task.path, returned: task.output?.results ?? [], logs: [], note: REAL_DATA };
  try {
    const lines = await tasks.logsOf(cloud, task, call.signal);
    output.logs = lines.map(({ message = "", messageType = "" }) => ({
      level: LEVELS[messageType] ?? "output",
      text: message,
    }));
  } catch (thrown) {
    output.note += ` Its logs could not be read: ${messageOf(thrown)}`;
  }
  if (task.state === "COMPLETE") return output;
  const { code: cause = task.state, message = "" } = task.error ?? {};
  if (cause === "SCRIPT_ERROR")
    throw new Failure("runtime_error", message, "What it wrote to data stores before that stays.", output);
  if (cause === "DEADLINE_EXCEEDED")
    throw new Failure(
      "timeout",
      `The code had not ended after ${timeoutSeconds} s.`,
      "Raise timeoutSeconds, up to 300.",
      output,
    );
  throw new Failure(
    "failed",
    `The task ended with ${cause}. ${message}`.trim(),
    "Part of it may have run. Check its effect before you repeat it.",
    output,
  );
}
