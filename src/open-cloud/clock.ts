import { setTimeout as sleep } from "node:timers/promises";

/** Time in milliseconds, as a parameter, so that expiry and rate limits can be tested without waiting. */
export interface Clock {
  now(): number;
  /** Resolves early when `signal` aborts. */
  sleep(milliseconds: number, signal?: AbortSignal): Promise<void>;
}

export const systemClock: Clock = {
  now: Date.now,
  sleep: (milliseconds, signal) => sleep(milliseconds, undefined, { signal }).catch(() => {}),
};
