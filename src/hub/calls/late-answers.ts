import { Failure } from "../../contract/errors.ts";
import { operationNamed } from "../../contract/index.ts";
import type { Answer, Hello } from "../../contract/wire.ts";
import type { CallJournal, CallRecord } from "../storage/call-journal.ts";
import type { Window } from "../windows/window.ts";
import type { Windows } from "../windows/windows.ts";
import { failureOf } from "./call.ts";
import { advance } from "./call-state.ts";
import type { FindHandler } from "./context.ts";
import { failed, recorded } from "./outcome.ts";

/** Settles writes that lost their hub or their connection, from what the plugin says when it returns. */
export class LateAnswers {
  /** Writes that a connected plugin still holds. */
  private readonly held = new WeakSet<CallRecord>();

  constructor(
    private readonly home: string,
    private readonly windows: Windows,
    private readonly handlerFor: FindHandler,
    private readonly journal: CallJournal,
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
    return state === "unknown" && wireId && window ? this.windows.get(window) : undefined;
  }

  cancel(record: CallRecord | undefined): void {
    if (record) this.windowOf(record)?.notify({ cancel: record.wireId });
  }

  reconcile({ window, load, held }: Hello): void {
    for (const record of this.journal.unanswered(window)) {
      if (record.load !== load || record.wireId === undefined) continue;
      if (held.includes(record.wireId)) this.held.add(record);
      else {
        advance(record, "dropped");
        record.error = "not_delivered";
        this.journal.save(record);
      }
    }
  }

  async take(window: Window, answer: Answer): Promise<void> {
    const record = this.journal.withWireId(answer.id);
    // Still being finished by its own call, which acknowledges it once that is recorded.
    if (record?.state === "running") return;
    if (record?.state === "unknown") {
      const handler = await this.handlerFor(operationNamed(record.tool));
      const outcome = await Promise.try(async () => {
        if (answer.error) throw failureOf(answer, window);
        const finished = await handler?.finishLate?.(answer.result, { window, home: this.home });
        return { json: JSON.stringify(finished ?? answer.result ?? {}) };
      }).catch((thrown) => failed(Failure.from(thrown), record));
      // The plugin sends its answer again on each new connection, so another copy may have got here first.
      if (record.state !== "unknown") return;
      advance(record, answer.error?.code === "not_delivered" ? "dropped" : "ended");
      recorded(record, outcome);
      this.journal.save(record);
      this.windows.changed();
    }
    window.acknowledge(answer.id);
  }
}
