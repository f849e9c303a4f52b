interface Alarm {
  due: number;
  ring(): void;
  cancelTimer?(): void;
}

const LONGEST_TIMER = 2 ** 30;
/** A hair over 1/60 s, so that rounding never leaves sixty steps short of a second. */
const STEP = 16.6667;

/**
 * The one clock of a window, in milliseconds. Every VM reads its time here and sleeps on it. It follows the wall clock
 * until it is paused, and then moves only by `step`. While it runs ahead it steps by itself, as soon as nothing holds it.
 */
export class GameClock {
  /** How far scripts' own readings have moved on within steps. See `reading`. */
  drift = 0;
  /** Whether something outside, such as a web server, is being waited for. Steps then keep to the wall clock. */
  isTiedToWall: () => boolean = () => false;
  /** Set by the VM whose turn it is. Its result changes whenever another thread is resumed. */
  currentResumption: () => number = () => 0;
  private lead = 0;
  private pausedAt: number | undefined;
  private unixOrigin = 0;
  private readonly alarms = new Set<Alarm>();
  private runners = 0;
  private holds = 0;
  private isAdvanceQueued = false;
  private skippedBefore = 0;
  private lastReading = { resumption: Number.NaN, wall: 0 };

  now(): number {
    return this.pausedAt ?? performance.now() + this.lead;
  }

  get isAhead(): boolean {
    return this.runners > 0;
  }

  /** How much game time has passed in no wall time, by running ahead. */
  get skipped(): number {
    return this.skippedBefore + (this.isAhead ? Math.max(0, this.now() - performance.now() - this.lead) : 0);
  }

  /**
   * The time that scripts see. Within a step it moves between two readings with no yield between them, so that code
   * can time itself and a loop that watches the clock ends.
   */
  reading(): number {
    if (this.isAhead) {
      const [resumption, wall] = [this.currentResumption(), performance.now()];
      if (resumption === this.lastReading.resumption) this.drift += wall - this.lastReading.wall;
      this.lastReading = { resumption, wall };
    }
    return this.now() + this.drift;
  }

  unixTime(): number {
    const origin = this.pausedAt === undefined ? Date.now() - performance.now() : this.unixOrigin;
    return Math.round(origin + this.reading());
  }

  beginTurn(currentResumption: () => number): void {
    this.currentResumption = currentResumption;
    this.lastReading.resumption = Number.NaN;
  }

  /** Returns the function that calls the alarm off. */
  after(milliseconds: number, ring: () => void): () => void {
    const alarm: Alarm = { due: this.now() + milliseconds, ring };
    this.alarms.add(alarm);
    this.wind(alarm);
    this.queueAdvance();
    return () => this.remove(alarm);
  }

  pause(): void {
    if (this.pausedAt !== undefined) return;
    this.pausedAt = this.now();
    this.unixOrigin = Date.now() - performance.now();
    for (const alarm of this.alarms) alarm.cancelTimer?.();
  }

  resume(): void {
    if (this.pausedAt === undefined || this.isAhead) return;
    this.lead = this.pausedAt - performance.now();
    this.pausedAt = undefined;
    for (const alarm of this.alarms) this.wind(alarm);
  }

  /** Pauses the clock, moves it on, and rings the alarms that are then due. */
  step(milliseconds: number): void {
    this.pause();
    this.pausedAt = this.now() + milliseconds;
    for (const alarm of [...this.alarms]) if (alarm.due <= this.now()) this.ring(alarm);
  }

  /** Returns the function that ends it. A clock that was slower than the wall clock then catches up. */
  runAhead(): () => void {
    this.pause();
    this.runners++;
    this.queueAdvance();
    return once(() => {
      if (this.runners === 1) this.skippedBefore = this.skipped;
      if (--this.runners > 0) return;
      this.pausedAt = Math.max(this.now(), performance.now() + this.lead);
      this.resume();
    });
  }

  /** Keeps the clock from running ahead until the returned function is called. */
  hold(): () => void {
    this.holds++;
    return once(() => {
      this.holds--;
      this.queueAdvance();
    });
  }

  private queueAdvance(): void {
    if (!this.isAhead || this.holds > 0 || this.isAdvanceQueued) return;
    this.isAdvanceQueued = true;
    const advance = (): void => {
      this.isAdvanceQueued = false;
      if (!this.isAhead || this.holds > 0 || this.alarms.size === 0) return;
      const due = Math.min(...this.alarms.values().map((alarm) => alarm.due));
      this.step(STEP * (this.isTiedToWall() ? 1 : Math.max(1, Math.ceil((due - this.now()) / STEP))));
      this.queueAdvance();
    };
    if (this.isTiedToWall()) setTimeout(advance, STEP);
    else setImmediate(advance);
  }

  private wind(alarm: Alarm): void {
    if (this.pausedAt !== undefined) return;
    const delay = Math.min(Math.ceil(alarm.due - this.now()), LONGEST_TIMER);
    if (delay > 0) {
      const timer = setTimeout(() => this.ring(alarm), delay);
      alarm.cancelTimer = () => clearTimeout(timer);
    } else {
      const immediate = setImmediate(() => this.ring(alarm));
      alarm.cancelTimer = () => clearImmediate(immediate);
    }
  }

  private ring(alarm: Alarm): void {
    if (!this.alarms.has(alarm)) return;
    this.remove(alarm);
    alarm.ring();
  }

  private remove(alarm: Alarm): void {
    alarm.cancelTimer?.();
    this.alarms.delete(alarm);
  }
}

function once(action: () => void): () => void {
  let isDone = false;
  return () => {
    if (isDone) return;
    isDone = true;
    action();
  };
}
