import type { Output } from "../call";
import type { Line } from "../console/buffer";
import { instancesNamed } from "../place/full-names";
import { namesOf, pathOf } from "../place/ids";
import { isScript } from "../place/source";
import { contains, matches } from "../portable/text";
import { RUNNER_NAME } from "../portable/wire.generated";

export type GameError = Output<"play_script">["errors"][number];

/** Where a running script's original stands in the edit DataModel. */
const ORIGINS: [pattern: string, origin: string][] = [
  ["^Players%.[^.]+%.PlayerScripts%.", "StarterPlayer.StarterPlayerScripts."],
  ["^Players%.[^.]+%.PlayerGui%.", "StarterGui."],
  ["^Players%.[^.]+%.Backpack%.", "StarterPack."],
  ["^Workspace%.[^.]+%.", "StarterPlayer.StarterCharacterScripts."],
  ["^Workspace%.[^.]+%.", "StarterPack."],
];

function originalOf(fullName: string): Instance | undefined {
  for (const name of [fullName, ...ORIGINS.map(([pattern, origin]) => fullName.gsub(pattern, origin)[0])]) {
    const found = instancesNamed(name).filter(isScript);
    if (found.size() > 0) return found.size() === 1 ? found[0] : undefined;
  }
  return undefined;
}

/** Studio logs red lines of its own, about its interface, assets and data store access. They have no script of the place behind them. */
export function isFromStudio({ text, stack }: Line): boolean {
  const origin = stack?.[0]?.match("^Script '(.*)")[0] ?? text;
  if (matches(origin as string, "^Core[GP]%a+%.")) return true;
  return stack === undefined && !matches(text, "^[^\n]-:%d+: ") && !matches(text, "^Script timeout");
}

/** An error line of the Output, with the script and line that raised it. */
export function locateError({ source, text, stack, repeats }: Omit<Line, "level" | "time">): GameError {
  let [fullName, line, message] = text.match("^([^\n]-%.[^\n]-):(%d+): (.*)");
  if (fullName === undefined) [fullName, line] = (stack?.[0] ?? "").match("^Script '(.*)', Line (%d+)");
  const located = { source, message: tostring(message ?? text), line: tonumber(line), repeats };
  if (!typeIs(fullName, "string")) return located;
  return { ...located, ...locateScript(fullName) };
}

/** The path of a running script's original, where there is just one. */
export function locateScript(fullName: string): { script: string; names?: string[] } {
  if (contains(fullName, RUNNER_NAME)) return { script: "code" };
  const original = originalOf(fullName);
  return { script: original ? pathOf(original) : fullName, names: original && namesOf(original) };
}
