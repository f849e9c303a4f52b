// What the hub and a headless engine say to each other, past the plugin, which knows nothing of the engine.
import type { Capability } from "./capabilities.ts";
import type { NotModelled, ScriptError } from "./verdict.ts";

/** The engine adds this header to its plugin's requests. Its value is an `EngineInfo`, as percent-encoded JSON. */
export const ENGINE_HEADER = "x-rbx-engine";

export interface EngineInfo {
  /** The loopback port on which it takes an `EngineRequest`. */
  port: number;
  /** The real path of the file that the window was opened from. */
  file?: string;
  /** That file is a Rojo project, whose files the window follows. */
  isProject?: boolean;
  /** It takes the request `suites`. */
  runsSuites?: boolean;
  pid?: number;
  /** The folder in which the command ran. */
  openedIn: string;
  capabilities: Capability[];
  /** The words that the engine puts in the error for a member that it does not model. */
  refusalMark: string;
}

export interface SaveRequest {
  /** A real path that the hub has checked. */
  path: string;
  force?: boolean;
}

/** A window's place as a binary file. */
export interface ExportedPlace {
  base64: string;
  /** What the file lacks. */
  note?: string;
}

/** Something that the engine refused to a script. */
export interface Refusal {
  source: string;
  member: string;
  script?: string;
  line?: number;
  /** The script whose thread it was, which differs from `script` inside a module. */
  thread?: string;
  /** The text of the error, where one was thrown. */
  message?: string;
  /** The text of each error that it led to. */
  errors: string[];
}

/** What only the engine knows of the latest playtest. */
export interface TestReport {
  refusals: Refusal[];

  approximated: string[];
  /** Each `WaitForChild` that was still going on when the test ended. */
  waits: (ScriptError & { wasWarned: boolean })[];
}

export interface Blame {
  notModelled: NotModelled[];
  /** The errors that are the engine's fault and not the game's. */
  excused: string[];
}

/**
 * Sorts out what the refusals mean for a verdict. One in the caller's own code counts only if it was not caught.
 * `codeError` is the error that ended that code, where the engine did not see it.
 */
export function blame(
  refusals: Refusal[],
  isCallers: (script: string | undefined) => boolean,
  codeError?: string,
): Blame {
  const notModelled = new Map<string, NotModelled>();
  const excused: string[] = [];
  for (const { member, source, script, line, thread, message, errors } of refusals) {
    const quotes = (text: string): boolean => message !== undefined && text.includes(message);
    const isInCode = codeError !== undefined && message !== undefined && (isCallers(thread) || quotes(codeError));
    const followers = isInCode ? [...errors, codeError] : errors;
    const effects = isCallers(script) ? followers.filter(quotes) : followers;
    excused.push(...effects);
    if (!isCallers(script) || effects.length > 0)
      notModelled.set([member, source, script, line].join("\n"), { member, source, script, line });
  }
  return { notModelled: [...notModelled.values()], excused };
}

/** `source` names a DataModel. `keepLastFrame` makes the next playtest to end leave its scene for `lastFrame`. */
export type SceneRequest =
  | { action: "scene"; source: string; services: string[] }
  | { action: "keepLastFrame"; source: string }
  | { action: "lastFrame" };

export type EngineRequest =
  | SceneRequest
  | ({ action: "save" } & SaveRequest)
  | { action: "report" }
  | { action: "export" }
  | { action: "follow" }
  | { action: "close" }
  | { action: "suites"; options: { root?: string; filter?: string; seconds: number; coverage?: boolean } };
