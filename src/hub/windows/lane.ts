import type { Cancellation } from "../calls/cancellation.ts";

/** A first-come queue that lets `width` calls through at a time. */
export class Lane {
  readonly inside = new Set<string>();
  private readonly waiting = new Map<string, () => void>();

  constructor(private readonly width: number) {}

  get length(): number {
    return this.inside.size + this.waiting.size;
  }

  /** Returns nothing when the call may go at once. */
  enter(callId: string, cancellation: Cancellation): Promise<void> | undefined {
    if (this.inside.size < this.width) {
      this.inside.add(callId);
      return undefined;
    }
    return new Promise((resolve, reject) => {
      this.waiting.set(callId, resolve);
      cancellation.onCancel = (reason) => this.waiting.delete(callId) && reject(reason);
    });
  }

  leave(callId: string): void {
    this.waiting.delete(callId);
    if (!this.inside.delete(callId)) return;
    const [next] = this.waiting;
    if (!next) return;
    this.waiting.delete(next[0]);
    this.inside.add(next[0]);
    next[1]();
  }
}
