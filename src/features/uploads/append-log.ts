import { appendFileSync, closeSync, fstatSync, fsyncSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { Failure, messageOf } from "../../contract/errors.ts";
import type { Clock } from "../../open-cloud/clock.ts";

const LINE_FEED = 0x0a;

/** A file of JSON lines, each of which is on disk before `append` returns. */
export class AppendLog {
  readonly path: string;

  constructor(
    home: string,
    name: string,
    private readonly clock: Clock,
  ) {
    this.path = join(home, name);
  }

  append(entry: object): void {
    try {
      this.write(`${JSON.stringify({ time: new Date(this.clock.now()).toISOString(), ...entry })}\n`);
    } catch (thrown) {
      throw new Failure(
        "failed",
        `${this.path} cannot be written: ${messageOf(thrown)}`,
        "Nothing is uploaded without a record. Make that file writable.",
      );
    }
  }

  /** For what is already so, whether or not it can be recorded. Returns the problem, if there is one. */
  tryAppend(entry: object): string | undefined {
    try {
      this.append(entry);
      return undefined;
    } catch (thrown) {
      return messageOf(thrown);
    }
  }

  private write(line: string): void {
    const descriptor = openSync(this.path, "a+", 0o600);
    try {
      // A crash may have left half a line, which must not swallow this one.
      const last = Buffer.of(LINE_FEED);
      const { size } = fstatSync(descriptor);
      if (size > 0) readSync(descriptor, last, 0, 1, size - 1);
      appendFileSync(descriptor, last[0] === LINE_FEED ? line : `\n${line}`);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  }
}
