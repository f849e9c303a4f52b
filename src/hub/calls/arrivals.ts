import { LIMITS } from "../../contract/limits.ts";

/** The earlier write may never come: its caller can give it up before sending it. */
const PATIENCE_MILLISECONDS = 5_000;
const REMEMBERED = 4 * LIMITS.queuedCallsPerWindow;

/** Parallel requests overtake each other, so a write can name the one that must be queued or refused before it. */
export class Arrivals {
  /** The writes that are here and have no place in a queue yet. */
  private readonly pending = new Set<string>();
  private readonly placed = new Set<string>();
  private readonly awaited = new Map<string, PromiseWithResolvers<void>>();

  async after(key: string): Promise<void> {
    if (this.placed.has(key) && !this.pending.has(key)) return;
    const arrival = this.awaited.getOrInsertComputed(key, () => Promise.withResolvers<void>());
    const timer = setTimeout(() => this.pending.has(key) || this.notePlaced(key), PATIENCE_MILLISECONDS);
    await arrival.promise;
    clearTimeout(timer);
  }

  noteArrived(key: string): void {
    this.pending.add(key);
  }

  /** The write is in its window's queue, or never will be. */
  notePlaced(key: string): void {
    this.pending.delete(key);
    this.placed.add(key);
    if (this.placed.size > REMEMBERED) this.placed.delete(this.placed.values().next().value as string);
    this.awaited.get(key)?.resolve();
    this.awaited.delete(key);
  }
}
