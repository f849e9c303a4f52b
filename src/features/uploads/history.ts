import { readFileSync, statSync } from "node:fs";
import type { Clock } from "../../open-cloud/clock.ts";
import { parseJson } from "../../open-cloud/errors.ts";
import { AppendLog } from "./append-log.ts";

const WINDOW_MILLISECONDS = 60_000;

/** What makes two uploads the same. */
export interface Subject {
  address: string;
  creator: string;
  type: string;
  sha256: string;
  /** The asset whose contents it replaces. */
  updates?: number;
}

export interface Step {
  /** `sending` with nothing after it is an upload whose outcome is unknown. `failed` certainly made no asset. */
  state: "sending" | "started" | "uploaded" | "failed";
  operation?: string;
  asset_id?: number;
  moderation_state?: string;
}

type Entry = Subject & Step & { time: string };

const keyOf = ({ address, creator, type, sha256, updates }: Subject): string =>
  JSON.stringify(updates ? [address, updates] : [address, creator, type, sha256]);

/** Every upload from this config folder. It keeps bytes from going up twice, and is the rate window. */
export class History {
  readonly log: AppendLog;
  private version = "";
  private readonly made = new Map<string, Entry>();
  private readonly unfinished = new Map<string, Entry>();
  private sendTimes: number[] = [];

  constructor(
    home: string,
    private readonly clock: Clock,
  ) {
    this.log = new AppendLog(home, "upload-history.jsonl", clock);
  }

  /** The upload that made an asset of these bytes, or else one that may have. */
  earlier(subject: Subject): Entry | undefined {
    this.load();
    const entry = this.made.get(keyOf(subject)) ?? this.unfinished.get(keyOf(subject));
    return entry?.sha256 === subject.sha256 ? entry : undefined;
  }

  /** Milliseconds until the last of `count` further uploads could start, if each took no time. */
  waitFor(count: number, perMinute: number): number {
    this.load();
    const now = this.clock.now();
    // Times far ahead come from a clock that has since been set back.
    const times = this.sendTimes.filter((time) => Math.abs(now - time) < WINDOW_MILLISECONDS).sort((a, b) => a - b);
    let start = now;
    for (let added = 0; added < count; added++) {
      if (times.length >= perMinute) start = Math.max(start, times[times.length - perMinute] + WINDOW_MILLISECONDS);
      times.push(start);
    }
    return start - now;
  }

  private load(): void {
    const stats = statSync(this.log.path, { throwIfNoEntry: false });
    const version = stats ? `${stats.size} ${stats.mtimeMs}` : "";
    if (version === this.version) return;
    const lines = stats ? new TextDecoder().decode(readFileSync(this.log.path)).split("\n") : [];
    this.version = version;
    this.made.clear();
    this.unfinished.clear();
    this.sendTimes = [];
    for (const line of lines) {
      const entry = parseJson(line) as Entry | undefined;
      if (entry?.state) this.apply(entry);
    }
  }

  private apply(entry: Entry): void {
    const { state, updates, address } = entry;
    const key = keyOf(entry);
    if (state === "sending") this.sendTimes.push(Date.parse(entry.time));
    if (state === "sending" || state === "started") this.unfinished.set(key, entry);
    else this.unfinished.delete(key);
    if (state === "uploaded" && !updates) this.made.set(key, entry);
    if (updates && (state === "started" || state === "uploaded")) {
      // The asset no longer holds the bytes that made it.
      for (const [madeKey, made] of this.made) {
        if (made.asset_id === updates && made.address === address) this.made.delete(madeKey);
      }
    }
  }
}
