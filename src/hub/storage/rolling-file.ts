import { closeSync, existsSync, fstatSync, openSync, readSync, writeSync } from "node:fs";
import { renamePatiently } from "../../system/renaming.ts";

/** Where a line is. Positions count on from one file into the next, so a roll leaves them valid. */
export interface Span {
  start: number;
  length: number;
}

interface Part extends Span {
  descriptor: number;
}

const NEWLINE = 10;

/** An append-only file and its predecessor, `<path>.1`. A line that was appended survives the process being killed. */
export class RollingFile {
  private older?: Part;
  private newer!: Part;
  /** A crash or a full disk cut the last line short. */
  private isTorn: boolean;

  constructor(private readonly path: string) {
    this.open(0);
    this.isTorn = this.bytes > 0 && this.read({ start: -1, length: 1 })[0] !== NEWLINE;
  }

  /** Of the newer file. */
  get bytes(): number {
    return this.newer.length;
  }

  survivesRoll({ start }: Span): boolean {
    return start >= this.newer.start;
  }

  /** Gives zeros for a span that a roll has dropped. */
  read({ start, length }: Span): Buffer {
    const bytes = Buffer.alloc(length);
    const part = start >= this.newer.start ? this.newer : this.older;
    if (part && start >= part.start) readSync(part.descriptor, bytes, 0, length, start - part.start);
    return bytes;
  }

  /** Oldest first. */
  *lines(): Generator<[Buffer, Span]> {
    for (const part of this.parts()) {
      const bytes = this.read(part);
      for (let from = 0, to = bytes.indexOf(NEWLINE); to !== -1; from = to + 1, to = bytes.indexOf(NEWLINE, from)) {
        yield [bytes.subarray(from, to), { start: part.start + from, length: to - from }];
      }
    }
  }

  append(line: string): Span {
    const text = this.isTorn ? `\n${line}\n` : `${line}\n`;
    const span = { start: this.newer.start + this.bytes, length: writeSync(this.newer.descriptor, text) };
    this.newer.length += span.length;
    this.isTorn = span.length < Buffer.byteLength(text);
    if (this.isTorn) throw new Error(`${this.path} took only part of a line.`);
    return span;
  }

  roll(): void {
    // Windows renames no file that is open.
    for (const { descriptor } of this.parts()) closeSync(descriptor);
    try {
      renamePatiently(this.path, `${this.path}.1`);
    } finally {
      this.open(this.newer.start + this.bytes);
    }
  }

  private parts(): Part[] {
    return this.older ? [this.older, this.newer] : [this.newer];
  }

  private open(end: number): void {
    this.newer = openPart(this.path, "a+", end);
    this.older = existsSync(`${this.path}.1`) ? openPart(`${this.path}.1`, "r", this.newer.start) : undefined;
  }
}

function openPart(path: string, flags: string, end: number): Part {
  const descriptor = openSync(path, flags, 0o600);
  const { size } = fstatSync(descriptor);
  return { descriptor, start: end - size, length: size };
}
