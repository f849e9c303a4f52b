import { readFileSync, writeFileSync } from "node:fs";
import type { Caller } from "../../contract/caller.ts";
import { Failure } from "../../contract/errors.ts";
import { jsonIn } from "../../contract/json.ts";
import type { PlaceState } from "../../contract/wire.ts";
import { renamePatiently } from "../../system/renaming.ts";
import type { Cancellation } from "../calls/cancellation.ts";
import type { Log } from "../storage/log.ts";
import { route } from "./routing.ts";
import { Window } from "./window.ts";

/** Plugins look for a hub every second. Until all have had their turn, the first to arrive is not "the only window". */
const ROLL_CALL_MILLISECONDS = 1_600;
const REFUSAL_MILLISECONDS = 90_000;

/** The windows that are connected or expected back. */
export class Windows {
  private readonly byId = new Map<string, Window>();
  private readonly refusals = new Map<string, number>();
  private readonly watchers = new Set<() => void>();
  private rollCallDone = false;
  private saved = "";

  /** `file` remembers them, so that a restarted hub waits for the same ones. */
  constructor(
    private readonly file: string,
    private readonly log: Log,
  ) {
    for (const [id, state] of readRemembered(file)) this.byId.set(id, this.create(id, state));
    setTimeout(() => {
      this.rollCallDone = true;
      this.changed();
    }, ROLL_CALL_MILLISECONDS);
  }

  get all(): Window[] {
    return [...this.byId.values()];
  }

  get(id: string): Window | undefined {
    return this.byId.get(id);
  }

  obtain(id: string, state: PlaceState): Window {
    const window = this.byId.get(id) ?? this.create(id, state);
    this.byId.set(id, window);
    return window;
  }

  private create(id: string, state: PlaceState): Window {
    return new Window(id, state, {
      changed: () => this.changed(),
      gone: (window) => {
        this.byId.delete(id);
        this.log.write(`window ${window.label} left`);
        this.changed();
      },
    });
  }

  changed(): void {
    const text = JSON.stringify(this.all.map(({ id, state }) => [id, state]));
    if (text !== this.saved) {
      this.saved = text;
      try {
        writeFileSync(`${this.file}.new`, text, { mode: 0o600 });
        renamePatiently(`${this.file}.new`, this.file);
      } catch (error) {
        this.log.write(`could not remember the windows: ${error}`);
      }
    }
    for (const wake of [...this.watchers]) wake();
  }

  refuse(reason: string): void {
    if (!this.refusals.has(reason)) this.log.write(reason);
    if (this.refusals.size >= 20) this.refusals.clear();
    this.refusals.set(reason, Date.now());
  }

  get refused(): string[] {
    return [...this.refusals].filter(([, at]) => Date.now() - at < REFUSAL_MILLISECONDS).map(([reason]) => reason);
  }

  async rollCall(): Promise<void> {
    while (!this.rollCallDone) await this.nextChange();
  }

  /** The window for a call, or nothing while one that may yet connect or expire could change the answer. */
  choose(instanceId: string | undefined, caller: Caller): Window | undefined {
    const windows = this.all;
    try {
      const { window, named } = route(windows, instanceId, caller);
      return named || (this.rollCallDone && window.link) ? window : undefined;
    } catch (error) {
      const failure = error as Failure;
      if (failure.code === "wrong_place") throw failure;
      if (!this.rollCallDone || (failure.code === "ambiguous" && windows.some(({ link }) => !link))) return undefined;
      if (failure.code !== "no_window" || this.refused.length === 0) throw failure;
      throw new Failure(failure.code, `${failure.message} ${this.refused.join(" ")}`, failure.hint);
    }
  }

  nextChange(cancellation?: Cancellation): Promise<void> {
    return new Promise((resolve, reject) => {
      const wake = (): void => {
        this.watchers.delete(wake);
        resolve();
      };
      this.watchers.add(wake);
      if (cancellation) cancellation.onCancel = (reason) => this.watchers.delete(wake) && reject(reason);
    });
  }
}

function readRemembered(file: string): [string, PlaceState][] {
  try {
    return jsonIn(readFileSync(file)) as [string, PlaceState][];
  } catch {
    // Without it the hub still waits for the roll call.
    return [];
  }
}
