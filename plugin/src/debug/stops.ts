// Our breakpoints inside one DataModel of a test. They are never set in edit, where they would pause a person's tests.

import { withoutPauses } from "../pace";
import { Resolver } from "../place/resolver";
import { waitUntil } from "../waiting";
import { describeHit, framesOf, type StackFrame } from "./hits";

export interface StopPlan {
  /** A copy can be told of one plan twice: by the test's arguments, and when it connects. */
  id: string;
  breakpoints: { path: string; line: number; condition?: string }[];
  onErrors: boolean;
  maxHits: number;
}

interface Placed {
  container: LuaSourceContainer;
  line: number;
  /** The person had a breakpoint on this very line. */
  wasTheirs: boolean;
}

const LOAD_SECONDS = 30;
let current: StopPlan | undefined;
let placed: Placed[] = [];

function lift({ container, line, wasTheirs }: Placed): void {
  const Debugger = game.GetService("ScriptDebuggerService");
  if (wasTheirs) Debugger.AddBreakpoint(container, { Line: line });
  else Debugger.RemoveBreakpoint(container, line);
}

/** Removes ours one by one: ClearBreakpoints would take the person's too. */
export function clearStops(): object {
  if (!current) return {};
  const Debugger = game.GetService("ScriptDebuggerService");
  for (const each of placed) pcall(lift, each);
  if (current.onErrors) Debugger.SetExceptionBreakMode(Enum.DebugBreakModeType.Never);
  Debugger.OnStopped = undefined;
  current = undefined;
  placed = [];
  return {};
}

function recorder({ maxHits }: StopPlan): (stopped: object) => object {
  const hits = new Map<string, number>();
  const record = (frames: StackFrame[], problem: string | undefined): void => {
    const where = `${frames[0].ScriptPath}:${frames[0].Line}`;
    const count = (hits.get(where) ?? 0) + 1;
    hits.set(where, count);
    if (count <= maxHits) task.defer(print, describeHit(frames, problem));
    if (count === maxHits + 1) task.defer(print, `[breakpoint] ${where} was hit again. Raise maxHits to see more.`);
  };
  return (stopped) => {
    const { ThreadIds, ExceptionText } = stopped as { ThreadIds: number[]; ExceptionText?: string };
    for (const id of ThreadIds) {
      const frames = framesOf(id);
      if (!frames.isEmpty()) record(frames, ExceptionText);
    }
    return { steppedType: Enum.DebuggerResumeType.Resume };
  };
}

/** Returns those whose script is not in this DataModel. */
function place(wanted: StopPlan["breakpoints"]): StopPlan["breakpoints"] {
  const Debugger = game.GetService("ScriptDebuggerService");
  const resolver = new Resolver();
  return wanted.filter(({ path, line, condition }) => {
    const container = withoutPauses(() => resolver.find(path));
    if (!container?.IsA("LuaSourceContainer")) return true;
    // What a client finds there may be the server's copy of ours.
    const wasTheirs = game.GetService("RunService").IsServer() && Debugger.RemoveBreakpoint(container, line);
    placed.push({ container, line, wasTheirs });
    Debugger.AddBreakpoint(container, { Line: line, Condition: condition });
    return false;
  });
}

export function setStops(plan: StopPlan): object {
  if (current?.id === plan.id) return {};
  clearStops();
  current = plan;
  const Debugger = game.GetService("ScriptDebuggerService");
  Debugger.OnStopped = recorder(plan);
  if (plan.onErrors) Debugger.SetExceptionBreakMode(Enum.DebugBreakModeType.Unhandled);
  const missing = place(plan.breakpoints);
  if (!missing.isEmpty() && !game.IsLoaded())
    task.spawn(() => waitUntil(() => game.IsLoaded(), LOAD_SECONDS) && current === plan && place(missing));
  return {};
}

/** The test's arguments arrive before its first script runs, and the connection to edit only after. */
export function setStopsFromTestArgs(): void {
  const [ok, args] = pcall(() => game.GetService("StudioTestService").GetTestArgs());
  const plan = ok && typeIs(args, "table") ? (args as { stopPlan?: StopPlan }).stopPlan : undefined;
  if (plan) pcall(setStops, plan);
}
