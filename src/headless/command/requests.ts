import { probeHub } from "../../client/lifecycle.ts";
import type { Settings } from "../../config/settings.ts";
import type { EngineRequest } from "../../contract/engine.ts";
import type { Follower } from "../session/follower.ts";
import type { ServedWindow } from "../session/served-window.ts";
import type { WindowOptions } from "../session/window.ts";

/** Leaves time for the answer to reach the hub. */
const CLOSING_MILLISECONDS = 50;
const [LOOK_SECONDS, MOST_ABSENCES] = [5, 3];

export interface Serving {
  follower?: Follower;
  /** For the window in which suites run. */
  testing: Omit<WindowOptions, "services" | "onCrash">;
  stop(): void;
}

/** What the hub may ask of a window that the `headless` command opened. */
export function serveRequest(
  { follower, testing, stop }: Serving,
  request: EngineRequest,
  { window, saver }: ServedWindow,
): Promise<object> | undefined {
  if (request.action === "follow") return Promise.resolve(follower?.follow(window)).then(() => ({}));
  if (request.action === "close") {
    return saver.keepEdits().then((recoveryFile) => {
      setTimeout(stop, CLOSING_MILLISECONDS);
      return { recoveryFile };
    });
  }
  if (request.action !== "suites") return undefined;
  return Promise.all([import("../session/suites.ts"), window.snapshot()]).then(([{ runSuites }, { roots }]) =>
    runSuites(request.options, { ...testing, services: roots }),
  );
}

/** Nobody can stop a window that the hub opened once the hub is gone. It outlasts a restart, and no more. */
export function stopWithHub(settings: Settings, stop: () => void): void {
  let absences = 0;
  setInterval(async () => {
    absences = (await probeHub(settings)).state === "running" ? 0 : absences + 1;
    if (absences >= MOST_ABSENCES) stop();
  }, LOOK_SECONDS * 1000).unref();
}
