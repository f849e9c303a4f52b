import { Describer } from "./describe";
import { Excerpt } from "./excerpt";
import { display, type Json } from "./json";
import packed from "./packed";
import { contains, matches, shorten } from "./text";
import { SCRIPT_TIMEOUT, watchThread } from "./thread-watch";
import type { WireError } from "./wire.generated";

type Printer = (...values: unknown[]) => void;
/** The caller's code, given the `print` and `warn` to use. */
export type Chunk = (print: Printer, warn: Printer) => unknown;

export interface Evaluation {
  output: { level: "output" | "warning"; text: string }[];
  returned: Json[];
  omittedLines?: number;
  error?: WireError;
}

const MOST_LINES = 50_000;
const MOST_BYTES = 32 * 1024 * 1024;

function printed(value: unknown): string {
  if (!typeIs(value, "table")) return tostring(value);
  const metatable = getmetatable(value);
  const printsItself = typeIs(metatable, "table") && rawget(metatable, "__tostring") !== undefined;
  return printsItself ? tostring(value) : display(new Describer().describe(value));
}

/** Frames without a script behind them are named in brackets, as `[C]`. */
function isGameScript(frameSource: string | undefined): boolean {
  return frameSource !== undefined && matches(frameSource, "^[^%[]") && !contains(frameSource, "RbxStudioMcp");
}

/** `code:LINE: message`. Errors of the engine name no line, so that of the module that failed is added too. */
function located(thrown: unknown, source: string): string {
  let message = printed(thrown);
  if (message.sub(1, source.size() + 1) === `${source}:`) return `code${message.sub(source.size() + 1)}`;
  for (let level = 1; level < 200; level++) {
    const [frameSource, line] = debug.info(level, "sl");
    if (frameSource === source) return `code:${line}: ${message}`;
    if (isGameScript(frameSource) && !matches(message, "^[^\n]-:%d+: ")) message = `${frameSource}:${line}: ${message}`;
  }
  return message;
}

/** Runs code in a thread of its own and calls `finished` once. Returns a function that stops it where it waits. */
export function evaluate(chunk: Chunk, source: string, finished: (evaluation: Evaluation) => void): () => void {
  const evaluation: Evaluation = { output: [], returned: [] };
  const weigh = ({ text }: Evaluation["output"][number]): number =>
    math.max(1, (text.size() * MOST_LINES) / MOST_BYTES);
  const output = new Excerpt(MOST_LINES / 2, weigh);
  let ended = false;
  const finish = (problem?: WireError): void => {
    if (ended) return;
    ended = true;
    stopWatching();
    evaluation.error = problem;
    evaluation.output = output.lines((omitted) => ({
      level: "warning",
      text: `(${omitted} lines were not kept here)`,
    }));
    if (output.omitted > 0) evaluation.omittedLines = output.omitted;
    finished(evaluation);
  };
  const capturing = (level: "output" | "warning", real: Printer): Printer =>
    packed((values) => {
      const texts: string[] = [];
      for (const index of $range(1, values.n)) texts.push(printed(values[index]));
      const text = texts.join(" ");
      real(shorten(text, 100_000));
      if (!ended) output.add({ level, text });
    });
  const keep = packed((values) => {
    const describer = new Describer();
    for (const index of $range(1, values.n)) evaluation.returned.push(describer.describe(values[index]));
  });

  // Deferred both ways, so that a script timeout cannot spread to the thread that waits for this one.
  const thread = task.defer(() => {
    const [ok, message] = xpcall(
      () => keep(chunk(capturing("output", print), capturing("warning", warn))),
      (thrown) => located(thrown, source),
    );
    // The line may be a sound assertion about a game that is wrong.
    const hint = "Fix that line, or what it checks, and run it again.";
    task.defer(finish, ok ? undefined : { code: "runtime_error", message: shorten(tostring(message), 20_000), hint });
  });
  const stopWatching = watchThread(thread, () =>
    finish({
      code: "runtime_error",
      message: `code: ${SCRIPT_TIMEOUT}`,
      hint: "Look for a loop that never ends, and put task.wait() into one that takes long.",
    }),
  );
  return () => {
    if (ended) return;
    pcall(() => task.cancel(thread));
    const hint = "It was cancelled or ran out of time. Look for a wait that never ends.";
    finish({ code: "cancelled", message: "The code was stopped before it finished.", hint });
  };
}
