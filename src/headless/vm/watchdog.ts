import type { Heap } from "./heap.ts";
import { LAYOUT, type VmExports } from "./layout.ts";

const TIMEOUT_MESSAGE = "Script timeout: exhausted allowed execution time";
const RUNTIME_ERROR = 2;
const INTERRUPTS_PER_CHECK = 2000;
/** Code that catches the error gets this long to report it. A script that times out twice can take no further step. */
const GRACE_MILLISECONDS = 1000;
const CHANCES = 2;
/** The engine's own code is spared for this many times the limit, since stopping it halfway may leave a mess. */
const ENGINE_PATIENCE = 3;

/** Shared with the thread that hears signals. While it holds anything but 0, every script that runs is stopped. */
export const halt: { flag: Int32Array } = { flag: new Int32Array(1) };

/**
 * Luau calls its interrupt at every loop and call, too often for JavaScript. This module counts down in between:
 * `if (--left < 0) left = check(state, collectorStep)`.
 */
// biome-ignore format: one section per line
export const COUNTDOWN = Uint8Array.of(
  0, 0x61, 0x73, 0x6d, 1, 0, 0, 0,
  1, 12, 2, 0x60, 2, 0x7f, 0x7f, 0, 0x60, 2, 0x7f, 0x7f, 1, 0x7f,
  2, 7, 1, 1, 0x65, 1, 0x66, 0, 1,
  3, 2, 1, 0,
  6, 6, 1, 0x7f, 1, 0x41, 0, 0x0b,
  7, 5, 1, 1, 0x66, 0, 1,
  10, 27, 1, 25, 0,
  0x23, 0, 0x41, 1, 0x6b, 0x24, 0, 0x23, 0, 0x41, 0, 0x48,
  0x04, 0x40, 0x20, 0, 0x20, 1, 0x10, 0, 0x24, 0, 0x0b, 0x0b,
);

/** Throws Studio's timeout error in a script that runs too long without yielding. */
export class Watchdog {
  seconds = 10;
  /** Gives no grace, as is reported of Studio. */
  cascades = false;
  private resumption = -1;
  private resumedAt = 0;
  private thrownAt = Number.NEGATIVE_INFINITY;
  private graceEnd: number | undefined;
  /** By script, which its environment stands for. */
  private readonly strikes = new Map<number, number>();

  constructor(
    private readonly vm: VmExports,
    private readonly heap: Heap,
    private readonly mainState: number,
    /** A number that changes each time the scheduler resumes a thread. */
    private readonly currentResumption: () => number,
  ) {
    const check = (state: number, collectorStep: number) => this.check(state, collectorStep);
    const countdown = new WebAssembly.Instance(new WebAssembly.Module(COUNTDOWN), { e: { f: check } });
    const slot = vm.__indirect_function_table.length - 1;
    vm.__indirect_function_table.set(slot, countdown.exports.f);
    heap.bytes.writeUInt32LE(slot, heap.pointerAt(mainState + LAYOUT.state.global) + LAYOUT.global.interrupt);
  }

  /** Returns how many interrupts to skip. */
  private check(state: number, collectorStep: number): number {
    const now = performance.now();
    if (this.currentResumption() !== this.resumption) {
      this.resumption = this.currentResumption();
      this.resumedAt = now;
      this.graceEnd = undefined;
      this.strikes.clear();
    }
    const limit = Atomics.load(halt.flag, 0) === 0 ? this.seconds * 1000 : GRACE_MILLISECONDS / 2;
    const deadline = this.graceEnd ?? this.resumedAt + limit;
    if (now < deadline && this.strikes.size === 0) return INTERRUPTS_PER_CHECK;
    // The engine must still be able to report the timeout.
    const evenInEngine = now > Math.max(this.resumedAt + ENGINE_PATIENCE * limit, this.thrownAt + GRACE_MILLISECONDS);
    const script = collectorStep < 0 ? this.runningScript(state, evenInEngine) : undefined;
    if (script === undefined) return 0;
    const strikes = this.strikes.get(script) ?? 0;
    if (strikes < CHANCES && !this.cascades) {
      if (now < deadline) return 0;
      this.strikes.set(script, strikes + 1);
      this.graceEnd = now + GRACE_MILLISECONDS;
    }
    this.thrownAt = now;
    this.heap.push(state, "string", TIMEOUT_MESSAGE);
    this.vm.luaD_throw(state, RUNTIME_ERROR);
    return 0;
  }

  /** The environment of the innermost script. While the engine's code runs for it, only if `evenInEngine`. */
  private runningScript(state: number, evenInEngine: boolean): number | undefined {
    const { heap } = this;
    const bottom = heap.pointerAt(state + LAYOUT.state.firstCall);
    let isInEngine = false;
    for (let call = heap.pointerAt(state + LAYOUT.state.call); call > bottom; call -= LAYOUT.call.size) {
      const closure = heap.pointerAt(heap.pointerAt(call + LAYOUT.call.function));
      if (heap.bytes[closure + LAYOUT.closure.isC]) continue;
      const environment = heap.pointerAt(closure + LAYOUT.closure.environment);
      if (environment !== heap.pointerAt(this.mainState + LAYOUT.state.globals)) return environment;
      if (!evenInEngine) return undefined;
      isInEngine = true;
    }
    return isInEngine ? undefined : state;
  }
}
