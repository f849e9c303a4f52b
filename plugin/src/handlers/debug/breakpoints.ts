import type { Call, Input, Output } from "../../call";
import { stopPlan } from "../../debug/stop-plan";
import { pathOf } from "../../place/ids";
import { resolve } from "../../place/resolver";
import { asScript, compile, LONGEST_ASSIGNED_SOURCE, sourceOf } from "../../place/source";
import { peerNamed, targets } from "../../playtest/peers";
import { asFailure, eachOf, fail } from "../../portable/failure";
import { shorten } from "../../portable/text";
import { randomTag } from "../../settings";

const SETTING = 'Turn on "Debugger Luau API" in File > Beta Features, and restart Studio.';

/** The line that Studio would stop on. It asks about a copy, so that no breakpoint of the person's is replaced. */
function verifiedLine(source: string, line: number): number {
  const isTooLong = source.size() > LONGEST_ASSIGNED_SOURCE;
  const copy = new Instance("ModuleScript");
  copy.Archivable = false;
  copy.Source = isTooLong ? "return nil" : source;
  copy.Parent = game.GetService("CoreGui" as never) as Instance;
  const [ok, outcome] = pcall(() => {
    const Debugger = game.GetService("ScriptDebuggerService");
    const asked = isTooLong ? 1 : line;
    const result = Debugger.AddBreakpoint(copy, { Line: asked }) as { Verified: boolean; Line?: number };
    Debugger.RemoveBreakpoint(copy, result.Line ?? asked);
    return result;
  });
  copy.Destroy();
  if (!ok) return fail("unavailable", `Studio's debugger refused: ${asFailure(outcome).message}`, SETTING);
  if (!outcome.Verified)
    fail("invalid_argument", `There is no code to run on or after line ${line}.`, "Choose another line.");
  return isTooLong ? line : (outcome.Line ?? line);
}

export function setBreakpoints(input: Input<"set_breakpoints">, call: Call): Output<"set_breakpoints"> {
  const { breakpoints: wanted = [], onErrors = false, maxHits } = input;
  const breakpoints: (Output<"set_breakpoints">["breakpoints"][number] & { condition?: string })[] = [];
  eachOf("breakpoints", wanted, ({ path, line: asked, condition }) => {
    const container = asScript(resolve(path));
    const source = sourceOf(container);
    const lines = source.split("\n");
    if (asked > lines.size())
      fail("invalid_argument", `${pathOf(container)} has only ${lines.size()} lines.`, "Give a line inside it.");
    if (condition !== undefined) compile(`return ${condition}`, "condition");
    const line = verifiedLine(source, asked);
    const text = shorten((lines[line - 1] ?? "").gsub("^%s+", "")[0], 120);
    breakpoints.push({ path: pathOf(container), line, condition, text });
  });
  if (onErrors && breakpoints.isEmpty()) verifiedLine("return nil", 1);

  const isOn = onErrors || !breakpoints.isEmpty();
  const plan = isOn ? { id: randomTag(8), breakpoints, onErrors, maxHits } : undefined;
  stopPlan.current = plan;
  // Studio passes a breakpoint on to the test's other DataModels, so the server sets first and clears last.
  const running = targets().filter((name) => name !== "edit");
  for (const index of $range(running.size() - 1, 0, -1)) peerNamed(running[index]).ask(call, "clear_stops", {});
  if (plan) for (const name of running) peerNamed(name).ask(call, "set_stops", plan);
  const when = running.isEmpty() ? "They apply from the next playtest." : "They apply now, and in later playtests.";
  return {
    breakpoints: breakpoints.map(({ path, line, text }) => ({ path, line, text })),
    onErrors,
    note: isOn ? `${when} Read the hits with get_console_output, text "[breakpoint]".` : undefined,
  };
}
