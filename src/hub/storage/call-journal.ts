import { LIMITS } from "../../contract/limits.ts";
import { advanceAfterRestart, type HasState, hasEnded, isUnderWay } from "../calls/call-state.ts";
import { RollingFile, type Span } from "./rolling-file.ts";
import { SpanRing } from "./span-ring.ts";

export interface CallRecord extends HasState {
  id: string;
  tool: string;
  at: number;
  /** Of the arguments, to notice a key that is used for two different calls. */
  fingerprint?: string;
  window?: string;
  /** Which load of the plugin it was sent to, and under which id. */
  load?: string;
  wireId?: string;
  /** The error's code. */
  error?: string;
  /** The output or error body as JSON, unless it was too large to keep. */
  result?: string;
}

/** The recent writes, on disk before they take effect, so that a killed hub forgets none. */
export class CallJournal {
  /** Those whose outcome is not on disk. Their holders share the object. The others are read back when asked for. */
  private readonly open = new Map<string, CallRecord>();
  private readonly ended = new SpanRing(LIMITS.keptWrites);
  private readonly file: RollingFile;
  private endedSinceRoll = 0;

  constructor(path: string) {
    this.file = new RollingFile(path);
    for (const [record, span] of this.recover()) {
      if (hasEnded(record)) this.index(record, span);
      else {
        advanceAfterRestart(record);
        this.hold(record);
      }
    }
  }

  /** Each call's last state, in the order of their last changes. */
  private recover(): Iterable<[CallRecord, Span]> {
    const latest = new Map<string, [CallRecord, Span]>();
    for (const [line, span] of this.file.lines()) {
      const record = parse(line);
      if (!record) continue;
      const earlier = latest.get(record.id);
      // A roll repeats a record without its result.
      const isRepeat = earlier?.[0].state === "done" && earlier[0].at === record.at && record.result === undefined;
      latest.delete(record.id);
      latest.set(record.id, isRepeat ? earlier : [{ ...record, result: undefined }, span]);
    }
    return latest.values();
  }

  get(id: string): CallRecord | undefined {
    return (
      this.open.get(id) ??
      this.ended
        .candidates(id)
        .values()
        .map((span) => parse(this.file.read(span)))
        .find((record) => record?.id === id)
    );
  }

  /** Among the calls that have not ended. */
  withWireId(wireId: string): CallRecord | undefined {
    return this.open.values().find((record) => record.wireId === wireId);
  }

  /** Calls that were sent to this window and that nothing is waiting for. */
  unanswered(window: string): CallRecord[] {
    return [...this.open.values()].filter((record) => record.window === window && record.state === "unknown");
  }

  save(record: CallRecord): void {
    if (record.result !== undefined && record.result.length > LIMITS.keptResultBytes) record.result = undefined;
    // First, so that this hub still knows when the disk is full.
    this.hold(record);
    const span = this.file.append(JSON.stringify(record));
    if (hasEnded(record)) this.index(record, span);
    if (this.endedSinceRoll >= LIMITS.keptWrites || this.file.bytes > LIMITS.keptResultsTotalBytes) this.roll();
  }

  private hold(record: CallRecord): void {
    this.open.set(record.id, record);
    const oldest = this.open.size > LIMITS.keptWrites && this.open.values().find((each) => !isUnderWay(each));
    if (oldest) this.open.delete(oldest.id);
  }

  private index(record: CallRecord, span: Span): void {
    this.ended.add(record.id, span);
    this.open.delete(record.id);
    record.result = undefined;
    if (this.file.survivesRoll(span)) this.endedSinceRoll++;
  }

  /** What only the older file holds is written again first, less its results, so that dropping it forgets no call. */
  private roll(): void {
    const { file, ended } = this;
    if (!ended.spans().every((span) => file.survivesRoll(span))) {
      // All are repeated, since the order of the lines is their age.
      ended.relocate((span) => {
        const repeated = file.append(JSON.stringify({ ...parse(file.read(span)), result: undefined }));
        return file.survivesRoll(span) ? span : repeated;
      });
    }
    for (const record of this.open.values()) file.append(JSON.stringify({ ...record, result: undefined }));
    file.roll();
    this.endedSinceRoll = 0;
  }
}

/** Nothing for a line that was cut short. */
function parse(line: Buffer): CallRecord | undefined {
  try {
    const record = JSON.parse(line.toString());
    return typeof record.id === "string" ? record : undefined;
  } catch {
    return undefined;
  }
}
