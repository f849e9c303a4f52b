import { BACKDOOR_SIGNS, HIDDEN_CODE, HIDING_SPACES } from "../../contract/backdoor-signs.ts";
import type { Script, Source } from "../place.ts";
import type { Call } from "../syntax/terms.ts";
import type { Context } from "./context.ts";

interface Sign {
  line: number;
  message: string;
  isCommon: boolean;
}

const CLASSES: Record<string, string> = { s: "\\s", d: "0-9", w: "A-Za-z0-9", a: "A-Za-z", x: "0-9A-Fa-f" };
/** A line with a bracket may open or close a long comment, and have code after that. */
const COMMENT_LINE = /^[ \t]*--[^\r\n[\]]*$/gm;
const QUOTED = 80;
const MOST_OF_EACH = 3;
const FIX = "If you did not write this, read it before you run the game.";

/** The signs are Luau string patterns, so that the plugin can use them as they are. */
function regExpOf(pattern: string): RegExp {
  const translated = pattern.replace(/\[[^\]]*\]|%.|\\/g, (piece) => {
    if (piece[0] === "[") return piece.replace(/%(.)/g, (_, letter) => CLASSES[letter] ?? `\\${letter}`);
    return piece === "\\" ? "\\\\" : CLASSES[piece[1]] ? `[${CLASSES[piece[1]]}]` : `\\${piece[1]}`;
  });
  return new RegExp(translated, "g");
}

const PATTERNS = [
  ...BACKDOOR_SIGNS.map(([pattern, warning, isCommon = false]) => ({ pattern: regExpOf(pattern), warning, isCommon })),
  { pattern: new RegExp(`(?<![ \\t])[ \\t]{${HIDING_SPACES},}(?=\\S)`, "g"), warning: HIDDEN_CODE, isCommon: false },
];

const signsBySource = new WeakMap<Source, Sign[]>();

function signsIn(source: Source): Sign[] {
  const text = source.text.replace(COMMENT_LINE, "");
  const signs = PATTERNS.flatMap(({ pattern, warning, isCommon }) =>
    text
      .matchAll(pattern)

      .take(isCommon ? 1 : MOST_OF_EACH)
      .map(({ index, 0: matched }): Sign => {
        const start = index + matched.length - matched.trimStart().length;
        const [quoted] = text
          .slice(start, start + QUOTED)
          .toWellFormed()
          .split(/[\r\n]/);
        return { line: text.slice(0, index).split("\n").length, message: `This ${warning}: \`${quoted}\`.`, isCommon };
      })
      .toArray(),
  );
  // What honest games do all the time counts only beside a real sign.
  return signs.some(({ isCommon }) => !isCommon) ? signs : [];
}

export function checkBackdoors(context: Context, script: Script): void {
  for (const sign of signsBySource.getOrInsertComputed(script.source, signsIn)) {
    context.report(
      script,
      sign,
      sign.isCommon ? "info" : "warning",
      "backdoor",
      sign.message,
      sign.isCommon ? undefined : FIX,
    );
  }
}

/** Patterns miss an id or a `require` that goes through a variable. */
export function checkRequiredId(context: Context, script: Script, term: Call): void {
  const given = context.game.value(script, term.args[0]);
  if (given?.kind !== "literal" || typeof given.value !== "number") return;
  if (signsBySource.getOrInsertComputed(script.source, signsIn).some(({ line }) => line === term.line)) return;
  context.report(script, term, "warning", "backdoor", `This requires a module by asset id: ${given.value}.`, FIX);
}
