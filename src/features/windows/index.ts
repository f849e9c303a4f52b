import type { OutputOf } from "../../contract/operation.ts";
import { type getCallStatus, getStudioMode } from "../../contract/windows.ts";
import type { HubParts } from "../../hub/calls/context.ts";
import type { Handlers } from "../handler.ts";

const CANCEL_WAIT_MILLISECONDS = 2_000;

function statusOf({ calls, lateAnswers }: HubParts, id: string): OutputOf<typeof getCallStatus> {
  const record = calls.record(id);
  if (!record)
    return { id, state: "unknown", note: "The hub has no record of this id: it never arrived, or is too old." };
  const { tool, window, result, error } = record;
  const state = lateAnswers.isRunning(record) ? "running" : record.state;
  const status = { id, state, tool, window };
  if (state === "never_run") return { ...status, note: "It changed nothing, and is safe to retry." };
  if (state === "unknown") return { ...status, note: "It was started and never reported back. Check its effect." };
  if (state !== "done") return { ...status, progress: calls.liveCall(id)?.progressText };
  if (result === undefined) return { ...status, succeeded: !error, note: "Its result is not kept." };
  return { ...status, succeeded: !error, result: JSON.parse(result) };
}

export const handlers: Handlers<"windows"> = {
  get_connected_instances: async (_, { hub: { windows } }) => {
    await windows.rollCall();
    const instances = windows.all.map((window) => window.describe());
    return { instances, count: instances.length, refused: windows.refused };
  },

  get_studio_mode: async (_, call) => ({ ...(await call.read(getStudioMode, {})), project: call.caller.project }),

  get_call_status: async ({ callId }, { hub }) => {
    // A restarted hub learns the truth when the window is back, which takes a moment.
    const record = hub.calls.record(callId);
    while (record && hub.lateAnswers.isExpected(record) && !hub.lateAnswers.isRunning(record)) {
      await hub.windows.nextChange();
    }
    return statusOf(hub, callId);
  },

  cancel_call: async ({ callId }, { hub }) => {
    await Promise.race([hub.calls.cancel(callId), Bun.sleep(CANCEL_WAIT_MILLISECONDS)]);
    return statusOf(hub, callId);
  },

  list_calls: ({ limit }, { hub }) => ({
    calls: hub.calls.recent
      .slice(-limit)
      .reverse()
      .map(({ record: { id, tool, window, state, error, at }, milliseconds, project }) => {
        return { id, tool, window, state, error, at: new Date(at).toISOString(), milliseconds, project };
      }),
  }),

  stop_hub: ({ ifIdle }, { hub }) => {
    const stopping = !ifIdle || hub.calls.busyCount === 1;
    if (stopping) hub.stop();
    return { stopping };
  },
};
