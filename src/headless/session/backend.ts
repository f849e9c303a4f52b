/// <reference path="../services/web/calls.d.ts" />
import type { AssetFolder } from "../files/asset-folder.ts";
import type { DataFile } from "../files/data-file.ts";
import type { GameClock } from "../vm/game-clock.ts";

export type BackendCalls = Pick<
  HostCalls,
  | "readRecord"
  | "writeRecord"
  | "listKeys"
  | "listTables"
  | "planFailures"
  | "takeFailure"
  | "logCall"
  | "loggedCalls"
  | "readAsset"
  | "listAssets"
>;

const MOST_LOGGED_CALLS = 10_000;
/** Tables whose name starts with this are not written to the data file. */
const FLEETING = "~";

const inByteOrder = (keys: Iterable<string>, prefix: string): string[] =>
  [...keys]
    .filter((key) => key.startsWith(prefix))
    .map((key) => Buffer.from(key))
    .sort(Buffer.compare)
    .map(String);

/** What Roblox's servers would hold for a window's game. It outlasts each playtest. */
export class Backend {
  private readonly tables: Map<string, Map<string, string>>;
  private readonly failures = new Map<string, { count: number; message?: string }>();
  private calls: string[] = [];

  constructor(
    private readonly clock: GameClock,
    private readonly file?: DataFile,
    private readonly assets?: AssetFolder,
  ) {
    this.tables = file?.tables ?? new Map();
    // The last run may have been ahead of the wall clock, and what it saved must not lie in the future.
    if (file && file.time > clock.unixTime()) {
      clock.step(file.time - clock.unixTime());
      clock.resume();
    }
  }

  beginTest(): void {
    this.calls = [];
    this.tables.delete(`${FLEETING}prompts`);
  }

  readonly functions: BackendCalls = {
    readRecord: (table, key) => this.tables.get(table)?.get(key),
    writeRecord: (table, key, record) => {
      if (typeof table !== "string" || typeof key !== "string") throw new Error("Names and keys must be valid UTF-8.");
      const records = this.tables.getOrInsert(table, new Map());
      if (record === undefined) records.delete(key);
      else records.set(key, record);
      if (records.size === 0) this.tables.delete(table);
      if (!table.startsWith(FLEETING)) this.file?.note(table, key, record, this.clock.unixTime());
    },
    listKeys: (table, prefix) => inByteOrder(this.tables.get(table)?.keys() ?? [], prefix),
    listTables: (prefix) => inByteOrder(this.tables.keys(), prefix),
    planFailures: (name, count, message) => void this.failures.set(name, { count, message }),
    takeFailure: (names) => {
      const plan = names.map((name) => this.failures.get(name)).find((each) => each && each.count > 0);
      if (plan) plan.count--;
      return plan;
    },
    logCall: (call) => {
      if (this.calls.push(call) > MOST_LOGGED_CALLS) this.calls.shift();
    },
    loggedCalls: () => this.calls,
    readAsset: (id) => this.assets?.read(id),
    listAssets: () => this.assets?.list(),
  };
}
