import { basename } from "node:path";
import { Failure } from "../../contract/errors.ts";
import { PLACE_EXTENSIONS } from "../../contract/places.ts";
import { located } from "../../contract/verdict.ts";
import { exportPath } from "../../system/files.ts";
import { type BatchResult, runBatch } from "../session/batch.ts";
import { Saver } from "../session/saver.ts";
import type { OutputLine } from "../session/window.ts";
import { labelled, type Opening, openPlace, readGiven } from "./opening.ts";
import { PICTURE_EXTENSIONS, saveScreenshot } from "./screenshot.ts";
import { tooLong } from "./time-limit.ts";

export interface ScriptJob extends Opening {
  script: string;
  /** In place of the file that `script` names. */
  source?: string;
  screenshot?: { path: string; overwrite: boolean };
  play: boolean;
  seconds: number;
  save?: { path: string; overwrite: boolean; force: boolean };
  /** Whichever thread first takes this from 0 decides: the deadline ends the run, or the save goes ahead. */
  finishLine: Int32Array;
}

/** Waits for a slow reader, so that exiting cuts nothing off. */
function printInFull(line: OutputLine): void {
  console[line.level === "Output" ? "log" : "error"](labelled(line));
}

function readScript(path: string): string {
  const bytes = readGiven(path, "--run");
  try {
    const source = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    if (!source.includes("\0")) return source;
  } catch {}
  throw new Failure("invalid_file", `${path} is not UTF-8 text.`, "Save it as UTF-8.");
}

function printVerdict({ verdict, notModelled, report }: BatchResult): void {
  for (const gap of notModelled) console.error(`Not modelled: ${located(gap, gap.member)}`);
  for (const wait of report.waits) console.error(`Still waiting: ${located(wait, wait.message)}`);
  if (report.approximated.length > 0) console.error(`Approximated: ${report.approximated.join(", ")}`);
  const meaning = verdict === "inconclusive" ? ". Nothing failed, but part of it needs Roblox Studio." : "";
  console.error(`Verdict: ${verdict}${meaning}`);
}

/** `headless --run`. Returns the exit code. */
export async function runScript(job: ScriptJob): Promise<number> {
  const { settings, save, screenshot, play } = job;
  const { file, recoveredFrom } = await openPlace(job);
  const rules = { extensions: PLACE_EXTENSIONS, home: settings.home, project: process.cwd() };
  const savePath = save && exportPath(save.path, { ...rules, overwrite: save.overwrite || save.force });
  const picturePath =
    screenshot && exportPath(screenshot.path, { ...rules, ...screenshot, extensions: PICTURE_EXTENSIONS });
  const script = { name: basename(job.script), source: job.source ?? readScript(job.script) };
  const crash = Promise.withResolvers<never>();
  const options = {
    ...job.surroundings,
    services: file.services,
    name: job.name ?? file.name,
    placeId: job.placeId,
    mostBusySeconds: job.seconds,
    onOutput: printInFull,
    onCrash: crash.reject,
  };
  const result = await Promise.race([
    runBatch(
      { script, play, waitsForAll: save !== undefined, keepsLastFrame: Boolean(picturePath), seconds: job.seconds },
      options,
    ),
    crash.promise,
  ]);
  if (Atomics.compareExchange(job.finishLine, 0, 0, 1) !== 0) return crash.promise;
  if (result.isTimeout) throw tooLong(job);
  if (picturePath) await saveScreenshot(result.window, picturePath, play);
  if (play || job.source === undefined) printVerdict(result);
  if (result.error) {
    if (savePath) console.error("Nothing was saved.");
    return 1;
  }
  if (!savePath) return 0;
  const saved = await new Saver(result.window, file, { home: settings.home, recoveredFrom }).save(
    savePath,
    save?.force,
  );
  console.error(
    [`Saved ${savePath}`, saved.backup && `The file before is kept as ${saved.backup}`, saved.note]
      .filter(Boolean)
      .join("\n"),
  );
  return 0;
}
