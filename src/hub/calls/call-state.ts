import type { CallState } from "../../contract/windows.ts";

/** The only file that changes a call's state. Each event names the states in which it may happen, and the next. */
const TRANSITIONS = {
  /** The call is about to change something, or a read is leaving for the plugin. */
  began: { from: ["queued", "running"], to: "running" },
  /** The call is known not to have reached the plugin, and may be sent again. */
  returned: { from: ["queued", "running"], to: "queued" },
  ended: { from: ["queued", "running", "unknown"], to: "done" },
  /** The call changed nothing, and never will. */
  dropped: { from: ["queued", "running", "unknown"], to: "never_run" },
  /** The plugin took the call, and nobody is waiting for its answer any more. */
  lost: { from: ["queued", "running", "unknown"], to: "unknown" },
} satisfies Record<string, { from: CallState[]; to: CallState }>;

export type CallEvent = keyof typeof TRANSITIONS;

export interface HasState {
  readonly state: CallState;
}

export const FIRST_STATE: CallState = "queued";

export function advance(record: HasState, event: CallEvent): void {
  const { from, to } = TRANSITIONS[event];
  if (!(from as CallState[]).includes(record.state))
    throw new Error(`A call that is ${record.state} cannot be ${event}.`);
  (record as { state: CallState }).state = to;
}

/** Settles a call that a hub left unfinished when it stopped. */
export function advanceAfterRestart(record: HasState): void {
  advance(record, record.state === "queued" ? "dropped" : "lost");
}

export function hasEnded({ state }: HasState): boolean {
  return state === "done" || state === "never_run";
}

export function isUnderWay({ state }: HasState): boolean {
  return state === "queued" || state === "running";
}
