interface Alarm {
  due: number;
  ring(): void;
  timer?: Timer;
}

const LONGEST_TIMER = 2 ** 30;

/**
 * The one clock of a window, in milliseconds. Every VM reads its time here and sleeps on it. It follows the wall clock
 * until it is paused, and then moves only by `step`.
 */
export class GameClock {
  private lead = 0;
  private pausedAt: number | undefined;
  private readonly alarms = new Set<Alarm>();

  now(): number {
    return this.pausedAt ?? performance.now() + this.lead;
  }

  unixTime(): number {
    return Math.round(Date.now() + this.now() - performance.now());
  }

  /** Returns the function that calls the alarm off. */
  after(milliseconds: number, ring: () => void): () => void {
    const alarm: Alarm = { due: this.now() + milliseconds, ring };
    this.alarms.add(alarm);
    this.wind(alarm);
    return () => this.remove(alarm);
  }

  pause(): void {
    this.pausedAt = this.now();
    for (const { timer } of this.alarms) clearTimeout(timer);
  }

  resume(): void {
    if (this.pausedAt === undefined) return;
    this.lead = this.pausedAt - performance.now();
    this.pausedAt = undefined;
    for (const alarm of this.alarms) this.wind(alarm);
  }

  /** Pauses the clock, moves it on, and rings the alarms that are then due. */
  step(milliseconds: number): void {
    this.pause();
    this.pausedAt = this.now() + milliseconds;
    for (const alarm of [...this.alarms]) if (alarm.due <= this.pausedAt) this.ring(alarm);
  }

  private wind(alarm: Alarm): void {
    if (this.pausedAt !== undefined) return;
    alarm.timer = setTimeout(
      () => this.ring(alarm),
      Math.min(Math.max(0, Math.ceil(alarm.due - this.now())), LONGEST_TIMER),
    );
  }

  private ring(alarm: Alarm): void {
    if (!this.alarms.has(alarm)) return;
    this.remove(alarm);
    alarm.ring();
  }

  private remove(alarm: Alarm): void {
    clearTimeout(alarm.timer);
    this.alarms.delete(alarm);
  }
}
