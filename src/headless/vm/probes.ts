import { nextLineWithCode, setBreakLines } from "./breakpoints.ts";
import { framesOf, VALUE } from "./call-stack.ts";
import { coverageOf } from "./coverage.ts";
import type { Heap } from "./heap.ts";
import { LAYOUT, type VmExports } from "./layout.ts";
import { Profile } from "./profile.ts";
import { COUNTDOWN } from "./watchdog.ts";

const STACK_TOP = 8;
const BREAK_CALLBACK = 692;
const BOOLEAN_TAG = 1;
/** Few, so that the time of a slow native call is still found with its caller. */
const INTERRUPTS_PER_LOOK = 20;

type Hook = (thread: number, detail: number) => number;

/** Returned by a host function, it reaches Luau as the value that lies at this address. */
export class ValueAt {
  constructor(private readonly address: number) {}

  pushOn({ bytes }: Heap, thread: number): void {
    const top = bytes.readUInt32LE(thread + STACK_TOP);
    bytes.copyWithin(top, this.address, this.address + VALUE.size);
    bytes.writeUInt32LE(top + VALUE.size, thread + STACK_TOP);
  }
}

/** What Studio's profiler, debugger and coverage need from inside the VM. None of it costs anything until it is used. */
export class Probes {
  private busyBefore = 0;
  private turnStart = 0;
  private profile = new Profile();
  private sampling?: { every: number; last: number; usualInterrupt: number };
  private samplerSlot?: number;
  private stoppedThread = 0;

  constructor(
    private readonly vm: VmExports,
    private readonly heap: Heap,
    /** Calls the function that lies on the stack of a thread that has never run. */
    private readonly callerOf: (thread: number) => () => void,
  ) {}

  timeTurn(turn: () => void): void {
    this.turnStart = performance.now();
    turn();
    this.busyBefore = this.busy();
  }

  /** Real milliseconds that this VM has run, whatever the game's clock does. */
  private busy(): number {
    return this.busyBefore + performance.now() - this.turnStart;
  }

  /** Host functions. Threads and chunks arrive as their addresses. */
  readonly functions = {
    busySeconds: () => this.busy() / 1000,
    coverage: (chunks: number[]) => coverageOf(this.heap, chunks),
    startSampling: (frequency: number) => this.startSampling(frequency),
    stopSampling: () => this.stopSampling(),
    profile: () => JSON.stringify(this.profile),
    nextLineWithCode: (chunk: number, line: number) => nextLineWithCode(this.heap, chunk, line),
    setBreakLines: (chunk: number, lines: number[]) => setBreakLines(this.vm, this.heap, chunk, lines),
    onBreak: (handler: number) => this.onBreak(handler),
    stoppedThread: () => this.stoppedThread,
    frames: (thread: number) =>
      framesOf(this.heap, thread).map(({ prototype: { source, name }, line }) => ({ source, name, line })),
    variables: (thread: number, level: number) =>
      framesOf(this.heap, thread)
        [level].variables()
        .map(({ name, scope }) => ({ name, scope })),
    frameFunction: (thread: number, level: number) => new ValueAt(framesOf(this.heap, thread)[level].functionAddress),
    variableValue: (thread: number, level: number, index: number) => {
      const { address } = framesOf(this.heap, thread)[level].variables()[index];
      // The other side would take a false for no value at all.
      const isBoolean = this.heap.pointerAt(address + VALUE.tag) === BOOLEAN_TAG;
      return isBoolean ? this.heap.pointerAt(address) !== 0 : new ValueAt(address);
    },
  };

  /** Makes a function that C can call. The hook returns how many calls to skip. */
  private addToTable(hook: Hook): number {
    const table = this.vm.__indirect_function_table;
    const slot = table.grow(1);
    table.set(slot, new WebAssembly.Instance(new WebAssembly.Module(COUNTDOWN), { e: { f: hook } }).exports.f);
    return slot;
  }

  private setCallback(offset: number, slot: number): void {
    this.heap.bytes.writeUInt32LE(slot, this.heap.globalState + offset);
  }

  private startSampling(frequency: number): void {
    this.stopSampling();
    this.profile = new Profile();
    const usualInterrupt = this.heap.pointerAt(this.heap.globalState + LAYOUT.global.interrupt);
    this.sampling = { every: 1000 / frequency, last: this.busy(), usualInterrupt };
    this.samplerSlot ??= this.addToTable((thread, collectorStep) => this.sample(thread, collectorStep));
    this.setCallback(LAYOUT.global.interrupt, this.samplerSlot);
  }

  private stopSampling(): void {
    if (this.sampling) this.setCallback(LAYOUT.global.interrupt, this.sampling.usualInterrupt);
    this.sampling = undefined;
  }

  private sample(thread: number, collectorStep: number): number {
    const { sampling } = this;
    if (!sampling) return 0;
    const now = this.busy();
    if (now - sampling.last >= sampling.every) {
      this.profile.add(framesOf(this.heap, thread), Math.round((now - sampling.last) * 1000));
      sampling.last = this.busy();
    }
    // The watchdog counts interrupts, so it must hear of those that were skipped.
    const usual = this.vm.__indirect_function_table.get(sampling.usualInterrupt) as Hook;
    for (let count = 0; count <= INTERRUPTS_PER_LOOK; count++) usual(thread, collectorStep);
    return INTERRUPTS_PER_LOOK;
  }

  private onBreak(handlerThread: number): void {
    const callHandler = this.callerOf(handlerThread);
    const hook: Hook = (thread) => {
      // A condition may run code that has breakpoints of its own.
      if (this.stoppedThread !== 0) return 0;
      this.stoppedThread = thread;
      callHandler();
      this.stoppedThread = 0;
      return 0;
    };
    this.setCallback(BREAK_CALLBACK, this.addToTable(hook));
  }
}
