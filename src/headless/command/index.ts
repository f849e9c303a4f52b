import { readSettings } from "../../config/settings.ts";
import type { DeviceName } from "../../contract/devices.ts";
import { Failure } from "../../contract/errors.ts";
import { startThread } from "../../system/threads.ts";
import type { Template } from "../files/templates.ts";
import type { Opening } from "./opening.ts";
import { idleScript, simulatorStateFor } from "./screenshot.ts";
import type { ScriptJob } from "./script-thread.ts";
import { tooLong } from "./time-limit.ts";
import type { WindowJob, WindowNotice } from "./window-thread.ts";

const RUN_TIMEOUT_SECONDS = 600;
/** For the engine to hear a signal, and then to write a recovery file of the largest place. */
const [HEARING_SECONDS, WRITING_SECONDS] = [5, 120];
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

export interface HeadlessOptions {
  placeId: string;
  name?: string;
  plugin?: string;
  recover?: boolean;
  ofHub?: boolean;
  template?: Template;
  allowHttp?: boolean;
  seed?: string;
  data?: string;
  assets?: string;
  run?: string;
  play?: boolean;
  timeout?: string;
  save?: string;
  screenshot?: string;
  device?: DeviceName;
  overwrite?: boolean;
  force?: boolean;
}

export async function run(path: string | undefined, values: HeadlessOptions): Promise<number> {
  const refuse = (message: string): Failure =>
    new Failure("invalid_argument", message, "See `rbx-studio-mcp headless --help`.");
  if (!/^\d{1,15}$/.test(values.placeId)) throw refuse(`--place-id is "${values.placeId}", not a whole number.`);
  if (values.timeout !== undefined && !(Number(values.timeout) > 0 && Number(values.timeout) <= 86_400)) {
    throw refuse("--timeout must be a number of seconds, up to 86400.");
  }
  const endsByItself = values.run !== undefined || values.screenshot !== undefined;
  if ((!endsByItself && (values.play || values.timeout)) || (values.run === undefined && values.save)) {
    throw refuse("--play, --save and --timeout need --run. --play and --timeout also go with --screenshot.");
  }
  if (values.play && values.save)
    throw refuse("What a playtest changes vanishes when it stops, so --save has nothing to save.");
  if (values.seed !== undefined && !/^\d{1,9}$/.test(values.seed)) {
    throw refuse(`--seed is "${values.seed}", not a whole number of up to nine digits.`);
  }
  if (values.template && path !== undefined) throw refuse(`--template starts a new place, so it cannot open ${path}.`);
  const opening: Opening = {
    template: values.template,
    surroundings: {
      data: values.data,
      assets: values.assets,
      allowHttp: values.allowHttp,
      simulated: simulatorStateFor(values.device),
      seed: values.seed === undefined ? undefined : Number(values.seed),
    },
    settings: readSettings(),
    path,
    name: values.name,
    placeId: Number(values.placeId),
    recover: values.recover === true,
    haltFlag: sharedFlag(),
  };
  // The engine gets a thread of its own, so that this one keeps the deadline and hears signals whatever it does.
  return !endsByItself
    ? serve({ ...opening, plugin: values.plugin, ofHub: values.ofHub })
    : runScript(opening, values.run, values);
}

const sharedFlag = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

function runScript(
  opening: Opening,
  script: string | undefined,
  { play = false, save, screenshot, overwrite = false, force = false, timeout }: HeadlessOptions,
): Promise<number> {
  const seconds = Number(timeout ?? RUN_TIMEOUT_SECONDS);
  const input: ScriptJob = {
    ...opening,
    script: script ?? "The playtest",
    source: script === undefined ? idleScript(play) : undefined,
    screenshot: screenshot === undefined ? undefined : { path: screenshot, overwrite },
    play,
    seconds,
    save: save ? { path: save, overwrite, force } : undefined,
    finishLine: sharedFlag(),
  };
  const late = Promise.withResolvers<never>();
  setTimeout(() => {
    if (Atomics.compareExchange(input.finishLine, 0, 0, 1) !== 0) return;
    late.reject(tooLong(input));
  }, seconds * 1000);
  return Promise.race([startThread<ScriptJob, number>({ name: "script", input }).result, late.promise]);
}

function serve(input: WindowJob): Promise<number> {
  const stuck = Promise.withResolvers<never>();
  let patience: Timer | undefined;
  const giveUpAfter = (seconds: number): void => {
    clearTimeout(patience);
    const hint = "Open the place again, which offers the edits of its last recovery file.";
    patience = setTimeout(
      () => stuck.reject(new Failure("timeout", "The engine did not stop by itself.", hint)),
      seconds * 1000,
    );
  };
  // A reader that goes away, such as a closed terminal or `head`, must not take the place and its edits with it.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  const engine = startThread<WindowJob, number, WindowNotice>({ name: "window", input }, (notice) => {
    if (notice === "stopping") giveUpAfter(WRITING_SECONDS);
    // This never waits for the reader, since an open place must go on even if nobody reads its output.
    else process[notice.stream].write(`${notice.text}\n`);
  });
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      if (Atomics.exchange(input.haltFlag, 0, 1) === 0) giveUpAfter(HEARING_SECONDS);
      engine.requestStop();
    });
  }
  return Promise.race([engine.result, stuck.promise]);
}
