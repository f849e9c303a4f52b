import { join } from "node:path";
import type { Settings } from "../config/settings.ts";
import { PRODUCT, PROTOCOL, VERSION } from "../contract/version.ts";
import type { Identity } from "../contract/windows.ts";
import { Arrivals } from "./calls/arrivals.ts";
import { Calls, type TakeCheckpoint } from "./calls/calls.ts";
import type { FindHandler } from "./calls/context.ts";
import { LateAnswers } from "./calls/late-answers.ts";
import { CallJournal } from "./storage/call-journal.ts";
import { Log } from "./storage/log.ts";
import { WriteLog } from "./storage/write-log.ts";
import { Plugins } from "./transport/plugins.ts";
import { Windows } from "./windows/windows.ts";

/** The state of one running hub. Made only once its port is bound, so no two share their files. */
export class Hub {
  readonly home: string;
  readonly identity: Identity;
  readonly log: Log;
  readonly windows: Windows;
  readonly calls: Calls;
  readonly lateAnswers: LateAnswers;
  readonly arrivals = new Arrivals();
  readonly plugins: Plugins;
  readonly writeLog: WriteLog;

  constructor(
    { home, port }: Settings,
    handlerFor: FindHandler,
    private readonly exit: () => void,
    takeCheckpoint?: TakeCheckpoint,
  ) {
    this.home = home;
    const bootId = crypto.randomUUID().replaceAll("-", "");
    this.identity = { name: PRODUCT, version: VERSION, protocol: PROTOCOL, pid: process.pid, bootId };
    this.log = new Log(join(home, "hub.log"));
    this.windows = new Windows(join(home, `windows-${port}.json`), this.log);
    this.writeLog = new WriteLog(home, port);
    const journal = new CallJournal(join(home, `calls-${port}.jsonl`));
    const { windows, log, arrivals } = this;
    const lateAnswers = new LateAnswers(home, windows, handlerFor, journal);
    let idsMade = 0;
    const newId = (): string => `${bootId.slice(0, 10)}-${++idsMade}`;
    this.lateAnswers = lateAnswers;
    this.calls = new Calls({
      home,
      hub: this,
      newId,
      journal,
      windows,
      arrivals,
      lateAnswers,
      log,
      handlerFor,
      takeCheckpoint,
    });
    this.plugins = new Plugins(windows, lateAnswers, log);
  }

  stop(): void {
    this.calls.isClosed = true;
    // Leaves time for the answer to the request that asked for it.
    setTimeout(this.exit, 20);
  }
}
