import { Failure } from "../contract/errors.ts";
import { operationNamed } from "../contract/index.ts";
import type { Answer, Hello } from "../contract/wire.ts";
import { failureOf } from "./call.ts";
import type { Hub } from "./hub.ts";
import type { CallRecord, Journal } from "./journal.ts";
import { failed, recorded } from "./outcome.ts";
import type { Window } from "./window.ts";

/** Settles writes that lost their hub or their connection, from what the plugin says when it returns. */
export class LateAnswers {
  /** Writes that a connected plugin still holds. */
  private readonly held = new WeakSet<CallRecord>();

  constructor(
    private readonly hub: Hub,
    private readonly journal: Journal,
  ) {}

  /** Whether its window has it, or is about to come back and say. */
  isExpected(record: CallRecord): boolean {
    const window = this.windowOf(record);
    return window !== undefined && (!window.link || this.isRunning(record));
  }

  isRunning(record: CallRecord): boolean {
    return this.held.has(record) && this.windowOf(record)?.load === record.load;
  }

  private windowOf({ state, wireId, window }: CallRecord): Window | undefined {
    return state === "unknown" && wireId && window ? this.hub.windows.get(window) : undefined;
  }

  cancel(record: CallRecord | undefined): void {
    if (record) this.windowOf(record)?.notify({ cancel: record.wireId });
  }

  reconcile({ window, load, held }: Hello): void {
    for (const record of this.journal.unanswered(window)) {
      if (record.load !== load || record.wireId === undefined) continue;
      if (held.includes(record.wireId)) this.held.add(record);
      else {
        Object.assign(record, { state: "never_run", error: "not_delivered" });
        this.journal.save(record);
      }
    }
  }

  async take(window: Window, answer: Answer): Promise<void> {
    const record = this.journal.withWireId(answer.id);
    // Still being finished by its own call, which acknowledges it once that is recorded.
    if (record?.state === "running") return;
    if (record?.state === "unknown") {
      const handler = await this.hub.handlerFor(operationNamed(record.tool));
      const outcome = await Promise.try(async () => {
        if (answer.error) throw failureOf(answer);
        const finished = await handler?.finishLate?.(answer.result, { window, home: this.hub.home });
        return { json: JSON.stringify(finished ?? answer.result ?? {}) };
      }).catch((thrown) => failed(Failure.from(thrown), record));
      record.state = answer.error?.code === "not_delivered" ? "never_run" : "done";
      recorded(record, outcome);
      this.journal.save(record);
      this.hub.windows.changed();
    }
    window.acknowledge(answer.id);
  }
}
