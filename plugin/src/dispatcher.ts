import { Call } from "./call";
import { closeRecordingOf } from "./history/recording";
import { abandon, paceBeforeAnswer, startSlice } from "./pace";
import { fail } from "./portable/failure";
import { encode } from "./portable/json";
import { SCRIPT_TIMEOUT, watchThread } from "./portable/thread-watch";
import { REPLY_BYTES, type WireCall } from "./portable/wire.generated";

/** Runs each call once, and keeps a write's answer until the hub says that it has recorded it. */
export class Dispatcher {
  private readonly unfinished = new Map<string, Call>();
  private readonly unacknowledged = new Map<string, string>();
  /** Writes by lane, the running one first. The hub sends one at a time, but a new hub cannot know of an old one's. */
  private readonly lanes = new Map<string, Call[]>();

  constructor(
    private readonly handle: (call: Call) => unknown,
    private readonly send: (text: string) => void,
  ) {}

  receive(wire: WireCall): void {
    const stored = this.unacknowledged.get(wire.id);
    if (stored !== undefined) this.send(stored);
    if (stored !== undefined || this.unfinished.has(wire.id)) return;
    const call = new Call(wire);
    this.unfinished.set(wire.id, call);
    if (wire.lane === undefined) {
      task.spawn(() => {
        const thread = coroutine.running();
        call.onCancel = () => abandon(thread);
        this.run(call, () => {});
      });
      return;
    }
    const lane = this.lanes.get(wire.lane) ?? [];
    this.lanes.set(wire.lane, lane);
    lane.push(call);
    if (lane.size() === 1) task.spawn(() => this.drain(lane));
    else task.delay(wire.startWithin, () => lane.indexOf(call) > 0 && this.cancel(wire.id));
  }

  cancel(id: string): void {
    const call = this.unfinished.get(id);
    if (!call) return;
    const lane = this.lanes.get(call.wire.lane ?? "") ?? [];
    const position = lane.indexOf(call);
    if (position <= 0) {
      call.cancel();
      return;
    }
    lane.remove(position);
    const message = "The call was given up while it waited behind another write, so it did not run.";
    this.finish(call, () => fail("not_delivered", message, "It is safe to retry."));
  }

  acknowledge(id: string): void {
    this.unacknowledged.delete(id);
  }

  held(): string[] {
    const ids: string[] = [];
    for (const [id] of this.unfinished) ids.push(id);
    for (const [id] of this.unacknowledged) ids.push(id);
    return ids;
  }

  resend(): void {
    for (const [, text] of this.unacknowledged) this.send(text);
  }

  cancelAll(): void {
    for (const id of this.held()) this.cancel(id);
  }

  private drain(lane: Call[]): void {
    while (lane.size() > 0) {
      this.run(lane[0], () => {
        lane.shift();
        this.drain(lane);
      });
      lane.shift();
    }
  }

  /** `goOn` is called in place of returning, if Studio ends this thread. */
  private run(call: Call, goOn: () => void): void {
    const thread = coroutine.running();
    const overrun = task.delay(call.wire.stopAfter, () => call.cancel());
    const stopWatching = watchThread(thread, () => {
      closeRecordingOf(thread);
      const hint = "Look for a handler with an endless loop. Check the place: what was changed until then stays.";
      this.finish(call, () => fail("failed", `Studio stopped the call halfway. ${SCRIPT_TIMEOUT}`, hint));
      goOn();
    });
    startSlice();
    this.finish(call, () => this.handle(call));
    stopWatching();
    if (coroutine.status(overrun) === "suspended") task.cancel(overrun);
  }

  private finish(call: Call, work: () => unknown): void {
    const answer = call.answerWith(work);
    paceBeforeAnswer();
    const [ok, encoded] = pcall(() => encode(answer));
    const unsent = (code: "failed" | "too_large", cause: unknown): string => {
      const hint = "Check the place for its effect, and ask for less.";
      return encode(call.answerWith(() => fail(code, `It ran, but its answer could not be sent: ${cause}`, hint)));
    };
    let text = ok ? encoded : unsent("failed", encoded);
    // The hub would close the connection, and be sent the same answer again on each new one.
    if (text.size() > REPLY_BYTES) text = unsent("too_large", `it is over ${REPLY_BYTES} bytes.`);
    this.unfinished.delete(answer.id);
    if (call.wire.lane !== undefined) this.unacknowledged.set(answer.id, text);
    this.send(text);
  }
}
