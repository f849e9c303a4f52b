import pLimit from "p-limit";
import type { Clock } from "./clock.ts";

const MINUTE = 60_000;

/** Keeps requests within one of Roblox's quotas by the minute. Callers get their turns in order. */
export class RateLimit {
  private readonly inTurn = pLimit(1);
  private readonly recent: number[] = [];

  constructor(
    private readonly perMinute: number,
    private readonly clock: Clock,
  ) {}

  /** Resolves when a request may leave. Throws the signal's reason if it aborts first. */
  turn(signal: AbortSignal): Promise<void> {
    return this.inTurn(async () => {
      const wait = this.recent.length < this.perMinute ? 0 : this.recent[0] + MINUTE - this.clock.now();
      if (wait > 0) await this.clock.sleep(wait, signal);
      signal.throwIfAborted();
      if (this.recent.push(this.clock.now()) > this.perMinute) this.recent.shift();
    });
  }
}
