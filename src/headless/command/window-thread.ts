import { ensureHub } from "../../client/lifecycle.ts";
import { hubUrl } from "../../config/settings.ts";
import { messageOf } from "../../contract/errors.ts";
import { pluginFile } from "../../install/plugin-file.ts";
import type { ThreadPort } from "../../system/threads.ts";
import { FOLLOWING, Follower } from "../session/follower.ts";
import { ServedWindow } from "../session/served-window.ts";
import type { OutputLine } from "../session/window.ts";
import { labelled, type Opening, openPlace, readGiven } from "./opening.ts";
import { serveRequest, stopWithHub } from "./requests.ts";

export interface WindowJob extends Opening {
  plugin?: string;
  /** The hub opened it, and no person can stop it. */
  ofHub?: boolean;
}

/** A line to print, or word that the engine has heard the request to stop and is writing its edits. */
export type WindowNotice = { stream: "stdout" | "stderr"; text: string } | "stopping";

const HOLD_OUTPUT_SECONDS = 15;
/** Someone else's plugin never connects to the hub. */
const HOLD_OTHER_OUTPUT_SECONDS = 2;

/** `headless` as a window of the hub. Returns the exit code. */
export async function serveWindow(job: WindowJob, port: ThreadPort<WindowNotice>): Promise<number> {
  const { settings } = job;
  const { file, project, recoveredFrom } = await openPlace(job);
  const plugin = job.plugin ? readGiven(job.plugin, "--plugin") : await pluginFile(settings);
  await ensureHub(settings);

  const say = (text: string): void => port.notify({ stream: "stdout", text });
  const complain = (text: string): void => port.notify({ stream: "stderr", text });
  const print = (line: OutputLine): void => (line.level === "Output" ? say : complain)(labelled(line));
  const stopped = Promise.withResolvers<number>();
  port.stopRequested.then(() => stopped.resolve(0));
  // The plugin says that it is ready before it connects, and scripts wait for that word.
  let held: OutputLine[] | undefined = [];
  const release = (): void => {
    for (const line of held ?? []) print(line);
    held = undefined;
  };
  const serving = {
    follower: project && new Follower(project),
    testing: { ...job.surroundings, name: job.name ?? file.name, placeId: job.placeId, onOutput: print },
    stop: () => stopped.resolve(0),
  };
  if (job.ofHub) stopWithHub(settings, serving.stop);
  const session = await ServedWindow.open(file, settings, {
    info: { pid: process.pid, runsSuites: true, ...(project && { file: project.file, isProject: true }) },
    extensions: project && [FOLLOWING],
    onRequest: (request, served) => serveRequest(serving, request, served),
    ...job.surroundings,
    name: job.name,
    placeId: job.placeId,
    plugin,
    recoveredFrom,
    onOutput: (line) => (held ? held.push(line) : print(line)),
    onTrouble: complain,
    onCrash(problem) {
      complain(messageOf(problem));
      stopped.resolve(1);
    },
  });
  if (job.plugin) say(`${job.name ?? file.name} is open, headless, with the plugin ${job.plugin}. Ctrl+C stops it.`);
  setTimeout(release, (job.plugin ? HOLD_OTHER_OUTPUT_SECONDS : HOLD_OUTPUT_SECONDS) * 1000).unref();

  for (let pause = 10; Bun.peek.status(stopped.promise) === "pending"; pause = Math.min(pause * 1.2, 1000)) {
    const id = await session.windowId().catch(() => undefined);
    if (id) {
      say(`${job.name ?? file.name} is ready, headless, as window ${id} on ${hubUrl(settings)}. Ctrl+C stops it.`);
      break;
    }
    await Bun.sleep(pause);
  }
  release();

  const code = await stopped.promise;
  port.notify("stopping");
  const recovered = await session.saver.keepEdits();
  if (recovered) say(`Unsaved edits are in ${recovered}`);
  await session.close();
  return code;
}
