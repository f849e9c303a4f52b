import { type Caller, isReadOnly } from "../../contract/caller.ts";
import { refusalFor } from "../../contract/capabilities.ts";
import { restoreCheckpoint } from "../../contract/checkpoints.ts";
import { Failure } from "../../contract/errors.ts";
import { LIMITS } from "../../contract/limits.ts";
import { DEFAULT_WAIT_SECONDS, type Operation } from "../../contract/operation.ts";
import { getCallStatus } from "../../contract/windows.ts";
import type { CallJournal, CallRecord } from "../storage/call-journal.ts";
import type { Log } from "../storage/log.ts";
import type { Window } from "../windows/window.ts";
import type { Windows } from "../windows/windows.ts";
import type { Arrivals } from "./arrivals.ts";
import type { CallSurroundings } from "./call.ts";
import { Call } from "./call.ts";
import { advance, FIRST_STATE } from "./call-state.ts";
import type { FindHandler } from "./context.ts";
import { followFiles } from "./following.ts";
import type { LateAnswers } from "./late-answers.ts";
import { failed, type Outcome, recorded, replay, timedOut } from "./outcome.ts";

export interface CallRequest {
  operation: Operation;
  input: Record<string, unknown>;
  caller: Caller;
  /** The caller's own id for it. A write is never run twice under one key. */
  key?: string;
  /** Aborts when the caller disconnects. */
  signal?: AbortSignal;
  /** Left out of the recent calls, which the status page's own reads would fill. */
  unlisted?: boolean;
}

export interface RecentCall {
  record: CallRecord;
  project?: string;
  milliseconds?: number;
}

interface LiveCall {
  call: Call;
  finished: Promise<Outcome>;
  /** Cancelled by its id, as opposed to losing its connection. */
  isRevoked?: boolean;
}

interface Parts extends CallSurroundings {
  journal: CallJournal;
  windows: Windows;
  arrivals: Arrivals;
  lateAnswers: LateAnswers;
  log: Log;
  handlerFor: FindHandler;
  takeCheckpoint?: TakeCheckpoint;
}

/** Runs in a write's turn, before it is sent. Gives a note for its reply. */
export type TakeCheckpoint = (call: Call) => Promise<string | undefined>;

const RECENT_CALLS = 200;

/** Admits calls, queues them, and keeps track of what became of each. */
export class Calls {
  readonly recent: RecentCall[] = [];
  private readonly live = new Map<string, LiveCall>();

  /** Once the hub is stopping, it takes no new call. */
  isClosed = false;

  constructor(private readonly parts: Parts) {}

  get busyCount(): number {
    return this.live.size;
  }

  liveCall(id: string): Call | undefined {
    return this.live.get(id)?.call;
  }

  record(id: string): CallRecord | undefined {
    return this.liveOrKept(id) ?? this.recent.findLast(({ record }) => record.id === id)?.record;
  }

  private liveOrKept(id: string): CallRecord | undefined {
    return this.liveCall(id)?.record ?? this.parts.journal.get(id);
  }

  save({ isWrite, operation, record }: Call): void {
    try {
      if (isWrite && operation.tool !== false) this.parts.journal.save(record);
    } catch (error) {
      if (!operation.repeatable) throw error;
    }
  }

  async submit(request: CallRequest): Promise<Outcome> {
    const { operation, input, caller, signal } = request;
    const isWrite = operation.effect !== "read";
    if (isWrite && isReadOnly(caller)) {
      const message = `${operation.name} changes things, and this caller is read-only.`;
      throw new Failure("read_only", message, "Use a read tool, or connect without --read-only.");
    }
    const deadline = Date.now() + waitSeconds(request) * 1000;
    let { key } = request;
    let fingerprint: string | undefined;
    if (key !== undefined && isWrite) {
      const { placeId, placeName, project } = caller;
      fingerprint = Bun.hash(JSON.stringify([operation.name, placeId, placeName, project, input])).toString(36);
      if (this.liveOrKept(key)) {
        const first = await this.firstOutcome(key, fingerprint, deadline);
        if (first) return first;
        // Another retry may have started it meanwhile.
        if (this.live.has(key)) return this.submit(request);
      }
    } else if (key !== undefined && this.liveOrKept(key)) key = undefined;
    // Only here is it known that no earlier try has run.
    if (this.isClosed) throw new Failure("not_delivered", "The hub is stopping.", "It is safe to retry.");
    if (signal?.aborted) throw new Failure("cancelled", "The call was cancelled.", "It is safe to retry.");

    const id = key ?? this.parts.newId();
    const record: CallRecord = { id, tool: operation.name, state: FIRST_STATE, at: Date.now(), fingerprint };
    const call = new Call(this.parts, operation, input, caller, record, deadline);
    const { promise: finished, resolve } = Promise.withResolvers<Outcome>();
    this.live.set(id, { call, finished });
    signal?.addEventListener("abort", () => {
      // Half of a change is worse than all of it, and the caller may come back for the result with its key.
      if (this.liveCall(id) === call && (!call.hasBegun || operation.runs === "hub")) call.cancel();
    });
    // Adapters ask for a call's status every second, to send progress.
    const listed = operation.tool !== false && operation !== getCallStatus && !request.unlisted;
    this.run(call, listed).then(resolve);
    return within(finished, deadline, () => {
      const failure = timedOut(call);
      if (!call.hasBegun) call.cancellation.cancel(failure);
      return failed(failure, record);
    });
  }

  /** Resolves when the call has ended. */
  async cancel(id: string): Promise<void> {
    this.parts.arrivals.notePlaced(id);
    const live = this.live.get(id);
    if (live) {
      live.isRevoked = true;
      live.call.cancel();
    } else this.parts.lateAnswers.cancel(this.parts.journal.get(id));
    await live?.finished;
  }

  /** What the first call under this key came to, or nothing if it never ran. */
  private async firstOutcome(key: string, fingerprint: string, deadline: number): Promise<Outcome | undefined> {
    const record = this.liveOrKept(key) as CallRecord;
    if (record.fingerprint !== fingerprint) {
      const message = `The key "${key}" was already used for a different call (${record.tool}).`;
      throw new Failure("conflict", message, "Use a new Idempotency-Key for each new call.");
    }
    const live = this.live.get(key);
    if (live?.call.lane || this.parts.lateAnswers.isRunning(record)) this.parts.arrivals.notePlaced(key);
    const outcome = live && (await within<Outcome | undefined>(live.finished, deadline, () => undefined));
    if (outcome && live?.isRevoked) return outcome;
    while (this.parts.lateAnswers.isExpected(record) && Date.now() < deadline) {
      await within(this.parts.windows.nextChange(), deadline, () => undefined);
    }
    const latest = this.liveOrKept(key) ?? record;
    return latest.state === "never_run" ? undefined : replay(latest);
  }

  private async run(call: Call, listed: boolean): Promise<Outcome> {
    const { record, operation } = call;
    const recent: RecentCall = { record, project: call.caller.project };
    if (listed && this.recent.push(recent) > RECENT_CALLS) this.recent.shift();
    const started = performance.now();
    let outcome: Outcome;
    try {
      if (operation.runs === "hub") call.begin();
      else await this.takeTurn(call);
      if (call.routedTo?.engine?.isProject) await followFiles(call);
      if (this.isCheckpointDue(call)) call.window.checkpointWarning = await this.checkpoint(call);
      const handler = await this.parts.handlerFor(operation);
      const { instance_id: _window, ...params } = call.input;
      const output = await (handler ? handler.run(call.input, call) : call.send(operation, params));
      if (call.editsPlace) addWarning(output, call.window);
      outcome = { json: JSON.stringify(output), output, window: record.window };
      advance(record, "ended");
    } catch (error) {
      outcome = this.fail(call, error);
    }
    recent.milliseconds = Math.round((performance.now() - started) * 10) / 10;
    this.live.delete(record.id);
    if (call.isWrite) this.keep(call, outcome);
    if (call.hasBegun && call.laneName === "edit") this.noteWrite(call, outcome);
    call.lane?.leave(record.id);
    return outcome;
  }

  private isCheckpointDue(call: Call): boolean {
    if (!this.parts.takeCheckpoint) return false;
    // A restore takes its own.
    return call.editsPlace && call.window.checkpointDueAt <= Date.now() && call.operation !== restoreCheckpoint;
  }

  private async checkpoint(call: Call): Promise<string | undefined> {
    const { window, cancellation } = call;
    const { windows, takeCheckpoint } = this.parts;
    // The write would wait for a window that is away, and only its plugin can say what it is able to do.
    while (!window.link && windows.get(window.id) === window) {
      cancellation.throwIfCancelled();
      await windows.nextChange(cancellation);
    }
    if (!window.link || !window.features.includes("checkpoints")) return undefined;
    this.save(call);
    return takeCheckpoint?.(call);
  }

  private noteWrite({ editsPlace, operation, routedTo: window, input }: Call, { json, error }: Outcome): void {
    if (!window || !(editsPlace || operation.name === "undo" || operation.requires === "saving")) return;
    this.parts.hub.writeLog.add({ window, at: Date.now(), tool: operation.name, input, result: json, error });
  }

  private fail({ record, hasBegun, isWrite }: Call, thrown: unknown): Outcome {
    const failure = Failure.from(thrown);
    if (isWrite && (!hasBegun || failure.code === "needs_person")) advance(record, "dropped");
    else advance(record, failure.code === "outcome_unknown" && record.wireId ? "lost" : "ended");
    record.error = failure.code;
    const trace = failure.code === "internal" && thrown instanceof Error ? ` ${thrown.stack}` : "";
    this.parts.log.write(`${record.tool} ${record.state}: ${failure.code}${trace}`);
    return failed(failure, record);
  }

  private keep(call: Call, outcome: Outcome): void {
    const { record } = call;
    try {
      recorded(record, outcome);
      this.save(call);
      // Only now may the plugin forget it: until it is on disk, the plugin's copy is the proof that it ran.
      if (record.wireId && record.state !== "unknown") call.window.acknowledge(record.wireId);
    } catch (error) {
      this.parts.log.write(`could not record the outcome of ${record.id}: ${error}`);
    }
  }

  /** Finds the call's window and waits for its turn there. */
  private async takeTurn(call: Call): Promise<void> {
    const { windows } = this.parts;
    const choose = (): Window | undefined => {
      const chosen = windows.choose(call.input.instance_id as string | undefined, call.caller);
      // A window that a restarted hub only remembers has not yet said what it can do.
      return call.operation.requires && chosen?.load === "" ? undefined : chosen;
    };
    let window = choose();
    if (!window) this.save(call);
    while (!window) {
      await windows.nextChange(call.cancellation);
      call.cancellation.throwIfCancelled();
      window = choose();
    }
    if (window.queueLength >= LIMITS.queuedCallsPerWindow) {
      const message = `Window ${window.label} already has ${window.queueLength} calls queued. Nothing was sent.`;
      throw new Failure("queue_full", message, "Wait for some to finish, then retry.");
    }
    const { requires } = call.operation;
    if (requires && !window.capabilities.includes(requires)) throw refusalFor(requires);
    call.routedTo = window;
    call.record.window = window.id;
    call.lane = window.lane(call.laneName);
    const turn = call.lane.enter(call.id, call.cancellation);
    if (call.isWrite) this.parts.arrivals.notePlaced(call.id);
    if (turn || !window.link?.ready) this.save(call);
    await turn;
  }
}

function addWarning(output: unknown, window: Window): void {
  if (!window.checkpointWarning) return;
  const reply = output as { note?: string };
  reply.note = [reply.note, window.checkpointWarning].filter(Boolean).join(" ");
  window.checkpointWarning = undefined;
}

function waitSeconds({ operation, input, caller }: CallRequest): number {
  if (caller.timeoutSeconds === undefined) return operation.waitSeconds?.(input) ?? DEFAULT_WAIT_SECONDS;
  const seconds = Number(caller.timeoutSeconds);
  if (seconds > 0 && seconds <= LIMITS.longestWaitSeconds) return seconds;
  const hint = `Give seconds above 0, up to ${LIMITS.longestWaitSeconds}.`;
  throw new Failure("invalid_argument", `x-rbx-timeout cannot be "${caller.timeoutSeconds}".`, hint);
}

function within<Value>(promise: Promise<Value>, deadline: number, late: () => Value): Promise<Value> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(late()), Math.max(0, deadline - Date.now()));
    promise.then((value) => {
      clearTimeout(timer);
      resolve(value);
    });
  });
}
