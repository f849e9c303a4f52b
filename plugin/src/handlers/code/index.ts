import type { Call, Handlers, Input, Output } from "../../call";
import { consoleBuffer, type Line, lastOf } from "../../console/buffer";
import { arbitraryWrite } from "../../history/arbitrary";
import { noteActivity, watchedGlobals } from "../../history/code-activity";
import { fenceOffLooseEdits, IN_PLAYTEST, type StepReport } from "../../history/recording";
import { redoStep, undoStep } from "../../history/steps";
import { summaryOf } from "../../history/summary";
import { foldCase } from "../../place/case";
import { compile } from "../../place/source";
import { evaluateInGame } from "../../playtest/game-code";
import { settleOutput } from "../../playtest/mirrors";
import { type Chunk, type Evaluation, evaluate } from "../../portable/evaluate";
import { fail } from "../../portable/failure";
import { contains } from "../../portable/text";
import { isEdit, loadId } from "../../settings";
import { Pending } from "../../waiting";

/** Only the plugin's root script is given the `plugin` global. */
export const codeGlobals: { plugin?: Plugin } = {};

function withGlobals(compiled: Callback, client: string): Chunk {
  const ours = getfenv(1) as unknown as Record<string, unknown>;
  return (capturedPrint, capturedWarn) => {
    const globals = { ...watchedGlobals(client), print: capturedPrint, warn: capturedWarn, plugin: codeGlobals.plugin };
    const lookUp = (_: object, name: unknown): unknown => {
      noteActivity(client);
      return name === "script" ? undefined : ours[name as string];
    };
    setfenv(compiled, setmetatable(globals, { __index: lookUp }));
    return compiled();
  };
}

function aftermath({ undoable, note }: StepReport): string {
  if (undoable) return " Whatever it changed before that stays, as one undo step.";
  return note === undefined ? " It left no step to undo." : " Whatever it changed before that stays.";
}

/** The callers who have been told, in this copy of a test, that changes vanish. */
const warned = new Set<string>();

function runCode({ code }: Input<"run_code">, call: Call): Output<"run_code"> {
  let evaluation: Evaluation = { output: [], returned: [] };
  let step = IN_PLAYTEST;
  if (isEdit) {
    const compiled = compile(code, "code");
    const [source] = debug.info(compiled, "s");
    let strayError: string | undefined;
    const listener = ({ source: from, text }: Line): void => {
      if (from === "edit" && text.sub(1, source.size() + 1) === `${source}:`) strayError ??= text;
    };
    consoleBuffer.errorListeners.add(listener);
    try {
      step = arbitraryWrite(call, code, () => {
        if (call.cancelled)
          fail("cancelled", "The call was cancelled before the code ran.", "Repeat it if you need it.");
        const finished = new Pending<Evaluation>();
        call.onCancel = evaluate(withGlobals(compiled, call.wire.client), source, (result) => finished.settle(result));
        evaluation = finished.wait() as Evaluation;
      });
    } finally {
      consoleBuffer.errorListeners.delete(listener);
    }
    if (strayError !== undefined) {
      evaluation.error ??= {
        code: "runtime_error",
        message: `A thread that the code started failed: ${strayError}`,
        hint: "Fix that line and run it again.",
      };
    }
  } else {
    evaluation = evaluateInGame(code, call);
    if (warned.has(call.wire.client)) step = { undoable: false };
    warned.add(call.wire.client);
  }

  const { output, returned, omittedLines, error: failure } = evaluation;
  const result = { output, returned, omittedLines, ...step };
  if (!failure) return result;
  return fail(failure.code, failure.message, failure.hint + (isEdit ? aftermath(step) : ""), result);
}

const cursorAt = (line: number): string => `${loadId.sub(1, 5)}-${line}`;

function getConsoleOutput(input: Input<"get_console_output">): Output<"get_console_output"> {
  const { level, source, cursor } = input;
  const [load, number] = (cursor ?? "").match("^(%w+)%-(%d+)$");
  if (cursor !== undefined && load === undefined)
    fail("invalid_argument", "The cursor is not one of ours.", "Pass it unchanged.");
  settleOutput();
  const notes: string[] = [];
  const isOurs = load === loadId.sub(1, 5);
  if (cursor !== undefined && !isOurs)
    notes.push("That cursor is from another window or before a reload; starting over.");
  const after = isOurs ? (tonumber(number) as number) : 0;
  const text = input.text === undefined ? undefined : foldCase(input.text);
  const wanted = (line: Line): boolean =>
    (level === undefined || line.level === level) &&
    (source === undefined || line.source.sub(1, source.size()) === source) &&
    (text === undefined || contains(foldCase(line.text), text));
  const found = consoleBuffer.since(after, wanted);
  const lines = lastOf(found, input.lines);
  // An error that was fixed two tests ago reads just like a new one.
  const stale = lines.filter((line) => line.source !== "edit").size() - consoleBuffer.countInLatestTest(wanted);
  if (stale > 0) {
    const latest = cursorAt(consoleBuffer.beforeLatestTest);
    notes.push(`Earlier playtests wrote ${stale} of these lines. For the latest test alone, pass cursor ${latest}.`);
  }
  if (lines.size() < found.size())
    notes.push(`${found.size() - lines.size()} earlier lines match; raise lines to see them.`);
  if (after < consoleBuffer.dropped) notes.push("The oldest lines are no longer kept.");
  return {
    lines,
    cursor: cursorAt(consoleBuffer.count),
    note: notes.isEmpty() ? undefined : notes.join(" "),
  };
}

function undo({ redo, stepId }: Input<"undo">, { wire }: Call): Output<"undo"> {
  if (!game.GetService("StudioTestService").EditModeActive) {
    fail("busy", "Studio cannot undo during a playtest.", "Stop it with start_stop_play first.");
  }
  if (!redo) fenceOffLooseEdits();
  const step = (redo ? redoStep : undoStep)({ client: wire.client, stepId });
  return {
    action: redo ? "redone" : "undone",
    step: step.tool,
    changes: summaryOf(step),
    note: redo ? undefined : step.loss,
  };
}

export const handlers: Handlers<"code"> = {
  run_code: runCode,
  get_console_output: getConsoleOutput,
  undo,
};
