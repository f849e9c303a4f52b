import { mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { sync as writeAtomically } from "write-file-atomic";
import { Failure, messageOf } from "../../contract/errors.ts";

const VERSION = 1;
const WRITE_DELAY_MILLISECONDS = 250;

/** Each record is a JSON text. */
type Tables = Map<string, Map<string, string>>;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The file of `--data`. A write changes only this window's keys, so that windows can share a file. */
export class DataFile {
  readonly tables: Tables;
  /** The game's Unix time at the latest change, in milliseconds. */
  time: number;
  private readonly path: string;
  private readonly changes = new Map<string, Map<string, string | undefined>>();
  private timer: Timer | undefined;

  constructor(
    path: string,
    private readonly onTrouble: (text: string) => void,
  ) {
    this.path = resolve(path);
    ({ tables: this.tables, time: this.time } = this.read());
    // Now, so that a folder that takes no files is found before the game has saved anything.
    if (this.tables.size === 0) this.write();
  }

  note(table: string, key: string, record: string | undefined, time: number): void {
    this.changes.getOrInsert(table, new Map()).set(key, record);
    this.time = time;
    this.timer ??= setTimeout(() => {
      try {
        this.flush();
      } catch (thrown) {
        this.onTrouble(messageOf(thrown));
      }
    }, WRITE_DELAY_MILLISECONDS);
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.changes.size > 0) this.write();
  }

  private write(): void {
    const { tables, time } = this.read();
    for (const [name, changed] of this.changes) {
      const records = tables.getOrInsert(name, new Map());
      for (const [key, record] of changed) record === undefined ? records.delete(key) : records.set(key, record);
      if (records.size === 0) tables.delete(name);
    }
    // One record on each line, so that a change to the file reads well in a diff.
    const tableTexts = [...tables].map(([name, records]) => {
      const lines = [...records].map(([key, record]) => `    ${JSON.stringify(key)}: ${record}`);
      return `\n  ${JSON.stringify(name)}: {\n${lines.join(",\n")}\n  }`;
    });
    const text = `{"version": ${VERSION}, "time": ${Math.max(time, this.time)}, "tables": {${tableTexts.join(",")}\n}}\n`;
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      writeAtomically(this.path, text);
    } catch (thrown) {
      const message = `The game's data could not be written to ${this.path}: ${messageOf(thrown)}`;
      throw new Failure("failed", message, "Give --data a file in a folder that you may write to.");
    }
    this.changes.clear();
  }

  private read(): { tables: Tables; time: number } {
    const refuse = (problem: string, hint = "Give --data a new file, or one that it wrote."): Failure =>
      new Failure("invalid_file", `${this.path} ${problem}. It was left as it is.`, hint);
    const found = statSync(this.path, { throwIfNoEntry: false });
    if (found && !found.isFile()) throw refuse("is not a file");
    if (!found || found.size === 0) return { tables: new Map(), time: 0 };
    const bytes = readFileSync(this.path);
    let content: unknown;
    try {
      content = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
    } catch (thrown) {
      throw refuse(`is not JSON in UTF-8 (${messageOf(thrown)})`);
    }
    if (!isObject(content) || !isObject(content.tables)) throw refuse("is not a data file");
    if (content.version !== VERSION) throw refuse(`has version ${content.version}`, "Update rbx-studio-mcp.");
    const tables: Tables = new Map();
    for (const [name, records] of Object.entries(content.tables)) {
      if (!isObject(records) || !Object.values(records).every(isObject)) throw refuse(`has a damaged table, ${name}`);
      tables.set(name, new Map(Object.entries(records).map(([key, record]) => [key, JSON.stringify(record)])));
    }
    return { tables, time: Number(content.time) || 0 };
  }
}
