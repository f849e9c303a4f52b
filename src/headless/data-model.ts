import { messageOf } from "../contract/errors.ts";
import { withNulsAsValues } from "./vm/interpolation.ts";
import { Chunk, type HostFunctions, Machine } from "./vm/machine.ts";
import type { LuauString } from "./vm/wire.ts";

export type Role = "edit" | "server" | "client";

type Event = [name: string, ticket: number | undefined, count: number, ...args: unknown[]];

/** One DataModel: a Luau VM that runs in turns, each when an event arrives or a timer in it is due. */
export class DataModel {
  /** The longest time for which it held the process, in milliseconds. */
  longestTurn = 0;
  private machine: Machine | undefined;
  private events: Event[] = [];
  private readonly questions = new Map<number, PromiseWithResolvers<unknown>>();
  private lastTicket = 0;
  private timer: Timer | undefined;
  private isTurnQueued = false;
  private isDisposed = false;

  constructor(
    readonly id: number,
    readonly role: Role,
    /** As `target` names it, such as client-2. */
    readonly name: string,
    private readonly onCrash: (problem: unknown) => void,
    private readonly mostBusySeconds: number = Number.POSITIVE_INFINITY,
  ) {}

  async start(given: HostFunctions): Promise<void> {
    const functions: HostFunctions = {
      ...given,
      compile: (source: LuauString, name: LuauString) => new Chunk(withNulsAsValues(source), name),
      events: () => this.events.splice(0),
      sleep: (seconds: number | undefined) => {
        clearTimeout(this.timer);
        if (seconds !== undefined)
          this.timer = setTimeout(() => this.turn(), Math.min(Math.ceil(seconds * 1000), 2 ** 30));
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
        if (this.machine && seconds > 0) this.machine.watchdog.seconds = Math.min(seconds, this.mostBusySeconds);
      },
    };
    const machine = await Machine.start(functions);
    if (this.isDisposed) return;
    this.machine = machine;
    functions.setTimeout(machine.watchdog.seconds);
    this.queueTurn();
  }

  send(event: string, ...args: unknown[]): void {
    this.enqueue([event, undefined, args.length, ...args]);
  }

  /** Resolves with what the event's handler returns. */
  ask<Answer>(event: string, ...args: unknown[]): Promise<Answer> {
    if (this.isDisposed) return Promise.reject(new Error(`The ${this.role} DataModel has closed.`));
    const question = Promise.withResolvers<unknown>();
    this.questions.set(++this.lastTicket, question);
    this.enqueue([event, this.lastTicket, args.length, ...args]);
    return question.promise as Promise<Answer>;
  }

  dispose(): void {
    this.isDisposed = true;
    this.machine = undefined;
    this.events = [];
    clearTimeout(this.timer);
    this.failQuestions(new Error(`The ${this.role} DataModel has closed.`));
  }

  /** Lets a save use the memory that is held back from scripts. */
  openReserve(isOpen: boolean): void {
    if (this.machine) this.machine.heap.mayUseReserve = isOpen;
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
      this.machine?.turn();
    } catch (problem) {
      this.failQuestions(problem);
      this.onCrash(problem);
    }
    this.longestTurn = Math.max(this.longestTurn, performance.now() - started);
  }
}
