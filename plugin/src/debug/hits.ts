import { shorten } from "../portable/text";
import { isOurScript } from "./profiler";

interface Variable {
  Name: string;
  Value: string;
  Type: string;
  Scope?: Enum.ScriptVariableScope;
  VariablesReference: number;
}

export interface StackFrame {
  Id: number;
  Name?: string;
  ScriptPath: string;
  Line: number;
}

const MOST_FRAMES = 8;
const MOST_FIELDS = 8;
const LONGEST_VALUE = 160;

function shown({ Value, Type, VariablesReference }: Variable, opensTables: boolean): string {
  if (Type === "function") return "function";
  if (Type !== "table" || VariablesReference <= 0 || !opensTables) return shorten(Value, LONGEST_VALUE);
  const fields = game.GetService("ScriptDebuggerService").GetVariables(VariablesReference) as Variable[];
  const listed = fields.filter((_, index) => index < MOST_FIELDS).map((each) => `${each.Name} = ${shown(each, false)}`);
  if (fields.size() > MOST_FIELDS) listed.push(`${fields.size() - MOST_FIELDS} more`);
  return `{${listed.join(", ")}}`;
}

/** The game's frames of a stopped thread, innermost first. */
export function framesOf(threadId: number): StackFrame[] {
  const { Frames } = game.GetService("ScriptDebuggerService").GetStackTrace(threadId) as { Frames: StackFrame[] };
  return Frames.filter(({ ScriptPath = "", Line = 0 }) => Line > 0 && ScriptPath !== "" && !isOurScript(ScriptPath));
}

/** One console line. It must be made while the thread is stopped. */
export function describeHit(frames: StackFrame[], problem: string | undefined): string {
  const where = ({ ScriptPath, Line, Name = "" }: StackFrame): string =>
    `${ScriptPath}:${Line}${Name === "" ? "" : ` in ${Name}`}`;
  const variables = game.GetService("ScriptDebuggerService").GetRootVariables(frames[0].Id) as Variable[];
  const listed = (title: string, scope: string): string[] => {
    const own = variables.filter(({ Scope }) => (Scope?.Name ?? "Local") === scope);
    return own.isEmpty() ? [] : [`  ${title}: ${own.map((each) => `${each.Name} = ${shown(each, true)}`).join(", ")}`];
  };
  return [
    `[breakpoint] ${where(frames[0])}${problem === undefined ? "" : `, on the error: ${problem}`}`,
    ...listed("locals", "Local"),
    ...frames.filter((_, index) => index > 0 && index < MOST_FRAMES).map((frame) => `  from ${where(frame)}`),
    ...listed("upvalues", "Upvalue"),
  ].join("\n");
}
