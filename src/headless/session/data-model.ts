import { messageOf } from "../../contract/errors.ts";
import { type PhysicsCalls, physicsFunctions } from "../physics/index.ts";
import type { CompileOptions } from "../vm/compile-options.ts";
import type { GameClock } from "../vm/game-clock.ts";
import { withNulsAsValues } from "../vm/interpolation.ts";
import { Chunk, type HostFunctions, LuauVm } from "../vm/luau-vm.ts";
import type { LuauString } from "../vm/wire.ts";

/** The calls that a DataModel does not answer itself. */
export type WindowCalls = Omit<HostCalls, keyof PhysicsCalls | "nextTurn" | "setTimeout">;

/** These wait for the game or for the network, so the game's clock must go on meanwhile. */
const OPEN_ENDED_CALLS = ["runTest", "httpRequest"];
/** Any other call takes no game time, unless it takes this long. */
const LONGEST_HOLD_MILLISECONDS = 30_000;

type Event = [name: string, ticket: number | undefined, count: number, ...args: unknown[]];

/** One DataModel: a Luau VM that runs in turns, each when an event arrives or a timer in it is due. */
export class DataModel {
  /** The longest time for which it held the process, in milliseconds. */
  longestTurn = 0;
  private vm: LuauVm | undefined;
  private events: Event[] = [];
  private readonly questions = new Map<number, PromiseWithResolvers<unknown>>();
  private lastTicket = 0;
  private cancelAlarm?: () => void;
  private isTurnQueued = false;
  private isDisposed = false;

  constructor(
    readonly id: number,
    readonly role: Role,
    /** As `target` names it, such as client-2. */
    readonly name: string,
    private readonly clock: GameClock,
    private readonly onCrash: (problem: unknown) => void,
    private readonly mostBusySeconds: number = Number.POSITIVE_INFINITY,
  ) {}

  async start(given: WindowCalls): Promise<void> {
    const functions: HostFunctions = {
      ...given,
      ...physicsFunctions(given, this.clock),
      compile: (source: LuauString, name: LuauString, options?: CompileOptions) =>
        new Chunk(withNulsAsValues(source), name, options),
      events: () => {
        const { clock } = this;
        const steppedTo = clock.isAhead ? clock.now() / 1000 : undefined;
        return { events: this.events.splice(0), steppedTo, drift: clock.drift / 1000, skipped: clock.skipped / 1000 };
      },
      sleep: (seconds: number | undefined) => {
        this.cancelAlarm?.();
        if (seconds !== undefined) this.cancelAlarm = this.clock.after(seconds * 1000, () => this.turn());
      },
      answer: (ticket: number, ok: boolean, value: unknown) => {
        const question = this.questions.get(ticket);
        this.questions.delete(ticket);
        if (ok) question?.resolve(value);
        else question?.reject(new Error(String(value)));
      },
      begin: (ticket: number, name: string, ...args: unknown[]) => {
        const release = OPEN_ENDED_CALLS.includes(name) ? () => {} : this.clock.hold();
        const limit = setTimeout(release, LONGEST_HOLD_MILLISECONDS).unref();
        const settle = (ok: boolean, result: unknown): void => {
          this.send("settle", ticket, ok, result);
          clearTimeout(limit);
          release();
        };
        Promise.try(functions[name], ...args).then(
          (result) => settle(true, result),
          (thrown) => settle(false, messageOf(thrown)),
        );
      },
      nextTurn: () => {},
      // Studio reads 0 as no limit. Here nobody could then close the window, so the usual limit stays.
      setTimeout: (seconds: number) => {
        if (this.vm && seconds > 0) this.vm.watchdog.seconds = Math.min(seconds, this.mostBusySeconds);
      },
    };
    const vm = await LuauVm.start(functions, this.clock).finally(this.clock.hold());
    if (this.isDisposed) return;
    this.vm = vm;
    vm.watchdog.cascades = given.session().quirks.timeoutCascades;
    functions.setTimeout(vm.watchdog.seconds);
    this.queueTurn();
  }

  send<Name extends keyof VmEvents>(event: Name, ...args: Parameters<VmEvents[Name]>): void {
    this.enqueue([event, undefined, args.length, ...args]);
  }

  /** Resolves with what the event's handler returns. */
  ask<Name extends keyof VmEvents>(
    event: Name,
    ...args: Parameters<VmEvents[Name]>
  ): Promise<ReturnType<VmEvents[Name]>> {
    if (this.isDisposed) return Promise.reject(new Error(`The ${this.role} DataModel has closed.`));
    const question = Promise.withResolvers<unknown>();
    this.questions.set(++this.lastTicket, question);
    this.enqueue([event, this.lastTicket, args.length, ...args]);
    return question.promise as Promise<ReturnType<VmEvents[Name]>>;
  }

  dispose(): void {
    this.isDisposed = true;
    this.vm = undefined;
    this.events = [];
    this.cancelAlarm?.();
    this.failQuestions(new Error(`The ${this.role} DataModel has closed.`));
  }

  /** Lets a save use the memory that is held back from scripts. */
  openReserve(isOpen: boolean): void {
    if (this.vm) this.vm.heap.mayUseReserve = isOpen;
  }

  private failQuestions(problem: unknown): void {
    for (const { reject } of this.questions.values()) reject(problem);
    this.questions.clear();
  }

  private enqueue(event: Event): void {
    if (this.isDisposed) return;
    this.events.push(event);
    this.queueTurn();
  }

  private queueTurn(): void {
    if (this.isTurnQueued) return;
    this.isTurnQueued = true;
    const release = this.clock.hold();
    setImmediate(() => {
      this.isTurnQueued = false;
      this.turn();
      release();
    });
  }

  private turn(): void {
    const started = performance.now();
    try {
      this.vm?.turn();
    } catch (problem) {
      this.failQuestions(problem);
      this.onCrash(problem);
    }
    this.longestTurn = Math.max(this.longestTurn, performance.now() - started);
  }
}
