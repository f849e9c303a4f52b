import type { Failure } from "../../contract/errors.ts";

/** Ends whatever a call is waiting for. A call waits for one thing at a time, so this is cheaper than a signal. */
export class Cancellation {
  reason?: Failure;
  onCancel?: (reason: Failure) => void;
  private controller?: AbortController;

  get signal(): AbortSignal {
    this.controller ??= new AbortController();
    if (this.reason) this.controller.abort(this.reason);
    return this.controller.signal;
  }

  cancel(reason: Failure): void {
    if (this.reason) return;
    this.reason = reason;
    this.onCancel?.(reason);
    this.controller?.abort(reason);
  }

  throwIfCancelled(): void {
    if (this.reason) throw this.reason;
  }
}
