import type { Span } from "./rolling-file.ts";

/**
 * Where the latest lines of a file are, by id. It holds only numbers: as many objects, each outliving thousands of
 * calls, would pin several times their size in the heap.
 */
export class SpanRing {
  private readonly hashes: Uint32Array;
  private readonly starts: Float64Array;
  private readonly lengths: Uint32Array;
  private added = 0;

  constructor(private readonly capacity: number) {
    this.hashes = new Uint32Array(capacity);
    this.starts = new Float64Array(capacity);
    this.lengths = new Uint32Array(capacity);
  }

  add(id: string, { start, length }: Span): void {
    const slot = this.added++ % this.capacity;
    this.hashes[slot] = Bun.hash.xxHash32(id);
    this.starts[slot] = start;
    this.lengths[slot] = length;
  }

  /** Newest first. Some may belong to other ids of the same hash. */
  candidates(id: string): Span[] {
    const hash = Bun.hash.xxHash32(id);
    if (!this.hashes.includes(hash)) return [];
    return this.slots()
      .filter((slot) => this.hashes[slot] === hash)
      .map((slot) => this.spanIn(slot))
      .reverse();
  }

  /** Oldest first. */
  spans(): Span[] {
    return this.slots().map((slot) => this.spanIn(slot));
  }

  /** Gives each line, oldest first, the span that `move` returns for it. */
  relocate(move: (span: Span) => Span): void {
    for (const slot of this.slots()) {
      const { start, length } = move(this.spanIn(slot));
      this.starts[slot] = start;
      this.lengths[slot] = length;
    }
  }

  private slots(): number[] {
    const length = Math.min(this.added, this.capacity);
    return Array.from({ length }, (_, index) => (this.added - length + index) % this.capacity);
  }

  private spanIn(slot: number): Span {
    return { start: this.starts[slot], length: this.lengths[slot] };
  }
}
