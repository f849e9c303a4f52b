/** Keeps the start and the end of a long run of lines, since the first error and the closing summary are there. */
export class Excerpt<Line extends defined> {
  omitted = 0;
  private readonly head: Line[] = [];
  private readonly tail = new Map<number, Line>();
  private oldest = 0;
  private upcoming = 0;
  private headWeight = 0;
  private tailWeight = 0;

  /** Each half holds lines up to a weight of `half`. A line that weighs nothing is always kept. */
  constructor(
    private readonly half: number,
    private readonly weigh: (line: Line) => number,
  ) {}

  add(line: Line): void {
    const weight = this.weigh(line);
    if (this.upcoming === 0 && this.headWeight + weight <= this.half) {
      this.head.push(line);
      this.headWeight += weight;
      return;
    }
    this.tail.set(this.upcoming++, line);
    this.tailWeight += weight;
    while (this.tailWeight > this.half) {
      const dropped = this.tail.get(this.oldest) as Line;
      this.tail.delete(this.oldest++);
      this.tailWeight -= this.weigh(dropped);
      if (this.weigh(dropped) === 0) this.head.push(dropped);
      else this.omitted++;
    }
  }

  /** The lines that were kept, with `gap` between the halves if some were not. */
  lines(gap: (omitted: number, before: Line | undefined) => Line): Line[] {
    const lines = table.clone(this.head);
    if (this.omitted > 0) lines.push(gap(this.omitted, lines[lines.size() - 1]));
    for (const index of $range(this.oldest, this.upcoming - 1)) lines.push(this.tail.get(index) as Line);
    return lines;
  }
}
