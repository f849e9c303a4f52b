import { LIMITS } from "../../contract/limits.ts";
import { RollingFile } from "./rolling-file.ts";

/** The hub's log: connections and error codes. Arguments, results and headers never go in, so no secret does. */
export class Log {
  private readonly file: RollingFile;

  constructor(path: string) {
    this.file = new RollingFile(path);
  }

  write(text: string): void {
    try {
      if (this.file.bytes > LIMITS.logBytes) this.file.roll();
      this.file.append(`${new Date().toISOString()} ${text.slice(0, 2000).replace(/\p{Cc}+/gu, " ")}`);
    } catch {
      // A full disk must not fail the call that was being logged.
    }
  }
}
