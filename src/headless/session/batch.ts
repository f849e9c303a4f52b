import { blame, type TestReport } from "../../contract/engine.ts";
import { Failure } from "../../contract/errors.ts";
import { type Evidence, judge, type ScriptError } from "../../contract/verdict.ts";
import type { DataModel } from "./data-model.ts";
import { collectWaits } from "./test-report.ts";
import { HeadlessWindow, type WindowOptions } from "./window.ts";

export interface Batch {
  script: { name: string; source: string };
  /** Runs the script on the server of a playtest with one player. */
  play: boolean;
  /** Waits for the threads that modules start too. */
  waitsForAll: boolean;
  keepsLastFrame?: boolean;
  /** The limit in game time. */
  seconds: number;
}

export interface BatchResult extends Evidence, ReturnType<typeof judge> {
  window: HeadlessWindow;
  report: TestReport;
  isTimeout: boolean;
}

/** Runs one script against a place, with no hub or plugin. */
export async function runBatch(
  { script, play, waitsForAll, keepsLastFrame, seconds }: Batch,
  options: WindowOptions,
): Promise<BatchResult> {
  const raised: ScriptError[] = [];
  const hopeless = Promise.withResolvers<void>();
  const window = await HeadlessWindow.open({
    ...options,
    onOutput(line) {
      options.onOutput(line);
      if (line.level !== "Error") return;
      raised.push({ source: line.role, message: line.text });
      // After an error nothing will be saved, and without memory the script's thread may never report back.
      if (waitsForAll || line.text.includes("not enough memory")) hopeless.resolve();
    },
  });
  if (play && keepsLastFrame) await window.scenes.serve({ action: "keepLastFrame", source: "server" });
  let isTimeout = false;
  const followWall = window.clock.runAhead();
  const withinLimit = async (run: Promise<unknown>): Promise<void> => {
    const cancelAlarm = window.clock.after(seconds * 1000, () => {
      isTimeout = true;
      hopeless.resolve();
    });
    await run.finally(cancelAlarm);
  };
  const run = play
    ? runInPlaytest(window, script, options.placeId, withinLimit)
    : withinLimit(runInEdit(window, script, waitsForAll));
  await Promise.race([run, hopeless.promise]).finally(followWall);
  window.saveData();
  const report = play ? window.testReport : window.editReport;
  const { notModelled, excused } = blame(report.refusals, (name) => name === script.name);
  const errors = [
    ...raised.filter(({ message }) => !excused.includes(message)),
    ...report.waits.filter(({ wasWarned }) => wasWarned),
  ];
  return { ...judge({ errors, notModelled }), errors, notModelled, window, report, isTimeout };
}

async function runInEdit(
  window: HeadlessWindow,
  { name, source }: Batch["script"],
  waitsForAll: boolean,
): Promise<void> {
  await window.edit.ask("runScript", name, source, waitsForAll);
  await collectWaits(window.editReport, window.edit);
}

async function runInPlaytest(
  window: HeadlessWindow,
  { name, source }: Batch["script"],
  placeId: number,
  withinLimit: (run: Promise<unknown>) => Promise<void>,
): Promise<void> {
  const { ticket } = await window.edit.ask("save");
  const ended = window.runTest("play", 1, ["nil"], ticket, { placeId, gameId: 0 });
  const server = (await window.playtest?.ready) as DataModel;
  await withinLimit(server.ask("runScript", name, source)).catch(() => {
    throw new Failure("failed", `The playtest ended before ${name} did.`, "Remove the call to EndTest.");
  });
  window.scenes.noteTestEnd();
  window.playtest?.end();
  await ended;
}
