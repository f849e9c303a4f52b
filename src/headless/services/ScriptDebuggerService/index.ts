// https://create.roblox.com/docs/reference/engine/classes/ScriptDebuggerService

import * as chunks from "../../luau/chunks";
import * as kinds from "../../luau/datatypes/kinds";
import * as host from "../../luau/host";
import * as place from "../../luau/model/place";
import * as tree from "../../luau/model/tree";
import * as output from "../../luau/output";
import * as scheduler from "../../luau/scheduler";
import session from "../../luau/session";
import { define, FIRED } from "../define";
import { addBreakpoint, breakpointAt, clearBreakpoints, removeBreakpoint } from "./breakpoints";
import { Stop } from "./stop";

declare global {
  interface NodeState {
    OnStopped?: { body: Callback; context: ThreadContext };
  }
}

/** Only the thread that stopped is shown. */
const THREAD_ID = 1;
let current: Stop | undefined;
let breaksOnErrors = false;
/** The host calls the function that waits on this thread. */
let handler: thread | undefined;

/** Nobody is here to step or to press Resume, so the game goes on once `OnStopped` has returned. */
function announce(stop: Stop, Reason: Enum.ScriptStoppedReason, ExceptionText?: string): void {
  const service = place.service("ScriptDebuggerService");
  const callback = service.OnStopped;
  if (!callback || current || stop.frames.isEmpty()) return;
  current = stop;
  coroutine.resume(scheduler.create(callback.body, callback.context), {
    Reason,
    ThreadIds: [THREAD_ID],
    ExceptionText,
  });
  current = undefined;
  tree.fire(service, "Resumed", [THREAD_ID]);
}

function onBreak(): void {
  const stop = new Stop(host.call("stoppedThread"));
  const breakpoint = breakpointAt(stop.frames[0]);
  if (!breakpoint?.isEnabled) return;
  const { condition, logMessage, continues } = breakpoint;
  const tested = condition === undefined ? undefined : stop.evaluate(condition, 1);
  if (tested && (tested[1] === false || tested[2] === undefined || tested[2] === false)) return;
  if (logMessage !== undefined) {
    const values = stop.evaluate(logMessage, 1);
    const texts: string[] = [];
    for (const position of $range(2, values.n)) texts.push(tostring(values[position]));
    output.write("Output", texts.join(" "));
  }
  if (!continues) announce(stop, Enum.ScriptStoppedReason.Breakpoint);
}

output.errorListeners.push((thread, message) => {
  if (breaksOnErrors) announce(new Stop(chunks.addressOf(thread)), Enum.ScriptStoppedReason.Exception, message);
});

function add(_: Node, node: Node, given: Record<string, unknown>): object {
  if (session.quirks.noDebuggerApi) error("ScriptDebuggerService is not enabled", 0);
  if (!typeIs(given.Line, "number") || given.Line < 1) error("A breakpoint needs a Line", 0);
  if (!handler) {
    handler = coroutine.create(() => {
      const [ok, problem] = pcall(onBreak);
      if (!ok) output.write("Warning", `A breakpoint failed: ${problem}`);
    });
    host.call("onBreak", chunks.addressOf(handler));
  }
  const line = addBreakpoint(node, given.Line, {
    isEnabled: given.Enabled !== false,
    condition: given.Condition === "" ? undefined : (given.Condition as string | undefined),
    logMessage: given.LogMessage as string | undefined,
    continues: given.ContinueExecution === true,
  });
  if (line !== undefined) return { Verified: true, Line: line };
  return { Verified: false, Line: given.Line, Message: "There is no code to run on or after that line" };
}

define("ScriptDebuggerService", {
  modelled: {
    Resumed: FIRED,
    RemoveBreakpoint: (_, node, line) => removeBreakpoint(node, line),
    ClearBreakpoints: clearBreakpoints,
    GetThreads: () => (current ? [{ Id: THREAD_ID, Name: current.frames[0].source }] : []),
    GetStackTrace: (_, threadId, startFrame = 1) => {
      if (!current || threadId !== THREAD_ID) error(`There is no paused thread ${threadId}`, 0);
      const frames = current.frames.map(({ source, name, line }, index) => ({
        Id: index + 1,
        Name: name ?? "",
        ScriptPath: source,
        Line: line,
      }));
      return { Frames: frames.filter(({ Id }) => Id >= startFrame), TotalFrames: frames.size() };
    },
    GetRootVariables: (_, frameId) => current?.variablesOf(frameId) ?? [],
    GetVariables: (_, reference) => current?.fieldsOf(reference) ?? [],
    Evaluate: (_, expression, frameId) => {
      if (!current || frameId === undefined) return kinds.needsStudio("Evaluating outside a stack frame");
      const results = current.evaluate(expression, frameId);
      if (results[1] === false) error(results[2], 0);
      const { Value, Type, VariablesReference } = current.describe("", results[2], Enum.ScriptVariableScope.Local);
      return { Result: Value, Type, VariablesReference };
    },
  },
  // Each DataModel keeps its own breakpoints and mode, and none stays paused.
  approximated: {
    AddBreakpoint: add,
    SetExceptionBreakMode: (_, mode) => {
      if (mode.Name === "Always") kinds.needsStudio("Stopping on errors that are caught");
      breaksOnErrors = mode.Name === "Unhandled";
    },
  },
});
