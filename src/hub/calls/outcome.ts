import { ERROR_STATUS, type ErrorCode, Failure } from "../../contract/errors.ts";
import { LIMITS } from "../../contract/limits.ts";
import type { CallRecord } from "../storage/call-journal.ts";
import type { Call } from "./call.ts";

/** What a caller is told. */
export interface Outcome {
  /** The output, or the error body. */
  json: string;
  output?: unknown;
  error?: ErrorCode;
  window?: string;
}

export function statusOf({ error }: Outcome): number {
  return error === undefined ? 200 : (ERROR_STATUS[error] ?? ERROR_STATUS.failed);
}

const WORTH_CHECKING: ErrorCode[] = ["outcome_unknown", "not_delivered", "cancelled"];

export function failed(failure: Failure, record?: CallRecord): Outcome {
  if (WORTH_CHECKING.includes(failure.code)) failure.callId = record?.id;
  return { json: JSON.stringify(failure.toBody()), error: failure.code, window: record?.window };
}

export function recorded(record: CallRecord, { json, error }: Outcome): void {
  record.error = error;
  record.result = record.state === "done" ? json : undefined;
}

/** The answer to a write that is repeated under its key. */
export function replay(record: CallRecord): Outcome {
  const { state, result, error, window } = record;
  if (state === "done" && result !== undefined) return { json: result, error: error as ErrorCode | undefined, window };
  if (state === "done") {
    const message = `This call already ran and ${error ? `failed (${error})` : "succeeded"}. Its result is no longer kept.`;
    return failed(new Failure("conflict", message, "Do not repeat it; read the place to see its effect."), record);
  }
  const hint = "Ask get_call_status with this callId, or look at the result, before you repeat it under a new key.";
  const message =
    state === "unknown" ? "This call was started, and its outcome is not known." : `This call is still ${state}.`;
  return failed(new Failure("outcome_unknown", message, hint), record);
}

export function timedOut({ hasBegun, isWrite, record, routedTo: window, lane, operation, deadline }: Call): Failure {
  const waited = `${Math.round((deadline - record.at) / 100) / 10} s`;
  if (hasBegun) {
    const limit = record.wireId ? ` Code that is still running in ${LIMITS.overrunSeconds} s is stopped.` : "";
    return new Failure(
      "outcome_unknown",
      `${operation.name} was delivered and has not finished after ${waited}.${limit}`,
      "Do not repeat it yet. Ask get_call_status with this callId for its outcome.",
    );
  }
  if (!isWrite && record.state === "running") {
    const who = window ? `Window ${window.label} is connected but busy: it` : operation.name;
    return new Failure(
      "timeout",
      `${who} did not answer in ${waited}.`,
      "Nothing was changed. Try again, or ask for less.",
    );
  }
  const ahead = lane && !lane.inside.has(record.id) ? [...lane.inside].join(", ") : "";
  const cause = !window?.link ? "the window was not connected" : `Studio was busy${ahead && ` with call ${ahead}`}`;
  return new Failure(
    "not_delivered",
    `${operation.name} was not delivered in ${waited} because ${cause}. It will never run.`,
    "It is safe to retry.",
  );
}
