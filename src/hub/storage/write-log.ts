import { join } from "node:path";
import type { LoggedWrite } from "../../contract/checkpoints.ts";
import type { Window } from "../windows/window.ts";
import { RollingFile } from "./rolling-file.ts";

const FORMAT = 1;
const FLUSH_MILLISECONDS = 250;
const FILE_BYTES = 4 * 1024 * 1024;
const KEPT_CHARACTERS = 1_500;
const KEPT_ITEMS = 20;

export interface Write extends LoggedWrite {
  /** The start of its result, which names what it made. */
  result: string;
}

interface Pending extends Omit<LoggedWrite, "input"> {
  window: Window;
  input: unknown;
  result: string;
}

function excerpt(input: unknown): string {
  const text = JSON.stringify(input, (key, value) => {
    if (key === "instance_id") return undefined;
    if (typeof value === "string") return value.slice(0, KEPT_CHARACTERS);
    return Array.isArray(value) ? value.slice(0, KEPT_ITEMS) : value;
  });
  return text.length > KEPT_CHARACTERS ? `${text.slice(0, KEPT_CHARACTERS).toWellFormed()}…` : text;
}

/** The latest writes to each place, for the review page. They are put on disk later, so that no write waits. */
export class WriteLog {
  private file?: RollingFile;
  private readonly pending: Pending[] = [];

  constructor(
    private readonly home: string,
    private readonly port: number,
  ) {}

  add(write: Pending): void {
    if (this.pending.push(write) === 1) setTimeout(() => this.flush(), FLUSH_MILLISECONDS).unref();
  }

  private flush(): RollingFile | undefined {
    const lines = this.pending.splice(0).map(({ window, input, result, ...rest }) => {
      const kept = { input: excerpt(input), result: result.slice(0, KEPT_CHARACTERS) };
      return JSON.stringify({ format: FORMAT, window: window.id, place: window.place.key, ...rest, ...kept });
    });
    try {
      this.file ??= new RollingFile(join(this.home, `writes-${this.port}.jsonl`));
      if (lines.length > 0) this.file.append(lines.join("\n"));
      if (this.file.bytes > FILE_BYTES) this.file.roll();
    } catch {
      // A full disk costs the review page some of its calls, and nothing else.
    }
    return this.file;
  }

  /** Oldest first. */
  since(createdAt: string, window: Window): Write[] {
    const [start, { key }] = [Date.parse(createdAt), window.place];
    const writes: Write[] = [];
    for (const [line] of this.flush()?.lines() ?? []) {
      try {
        const { format, place, window: id, ...write } = JSON.parse(line.toString());
        if (format === FORMAT && write.at >= start && (id === window.id || place === key)) writes.push(write);
      } catch {
        // A line that was cut short is left out.
      }
    }
    return writes;
  }
}
