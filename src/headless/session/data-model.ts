import { messageOf } from "../../contract/errors.ts";
import type { CompileOptions } from "../vm/compile-options.ts";
import type { GameClock } from "../vm/game-clock.ts";
import { withNulsAsValues } from "../vm/interpolation.ts";
import { Chunk, type HostFunctions, LuauVm } from "../vm/luau-vm.ts";
import type { LuauString } from "../vm/wire.ts";

/** The calls that a DataModel does not answer itself. */
export type WindowCalls = Omit<HostCalls, "nextTurn" | "setTimeout">;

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
      compile: (source: LuauString, name: LuauString, options?: CompileOptions) =>
        new Chunk(withNulsAsValues(source), name, options),
      events: () => this.events.splice(0),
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
        Promise.try(functions[name], ...args).then(
          (result) => this.send("settle", ticket, true, result),
          (thrown) => this.send("settle", ticket, false, messageOf(thrown)),
        );
      },
      nextTurn: () => {},
      // Studio reads 0 as no limit. Here nobody could then close the window, so the usual limit stays.
      setTimeout: (seconds: number) => {
        if (this.vm && seconds > 0) this.vm.watchdog.seconds = Math.min(seconds, this.mostBusySeconds);
      },
    };
    const vm = await LuauVm.start(functions, this.clock);
    if (this.isDisposed) return;
    this.vm = vm;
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
    setImmediate(() => {
      this.isTurnQueued = false;
      this.turn();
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
