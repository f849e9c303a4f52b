import { fail } from "../portable/failure";
import { decode } from "../portable/json";
import { contains, matches } from "../portable/text";
import { RUNNER_NAME } from "../portable/wire.generated";
import { Pending } from "../waiting";

const DATA_SECONDS = 10;
const PLUGIN_FLAG = 2;

interface ProfiledFunction {
  Name?: string;
  Source?: string;
  Line?: number;
  Flags?: number;
}

/** Ids start at 1, and times are microseconds. */
interface Profile {
  Categories?: { NodeId: number }[];
  Nodes?: { TotalDuration?: number; FunctionIds?: number[]; NodeIds?: number[] }[];
  Functions?: ProfiledFunction[];
}

export interface Cost {
  script: string;
  line?: number;
  name?: string;
  ownMs: number;
  totalMs: number;
}

let isProfiling = false;

/** Profiles this DataModel while `meanwhile` runs. Returns the Script Profiler's JSON. */
export function profileDuring(meanwhile: () => void): string {
  if (isProfiling) fail("busy", "This target is being profiled already.", "Wait for that call to end.");
  const Profiler = game.GetService("ScriptProfilerService");
  const player = game.GetService("Players").LocalPlayer as Player | undefined;
  const data = new Pending<string>();
  const subscription = Profiler.OnNewData.Connect((from, text) => from === player && data.settle(text));
  isProfiling = true;
  try {
    if (player) Profiler.ClientStart(player);
    else Profiler.ServerStart();
    const [ok, thrown] = pcall(meanwhile);
    if (player) Profiler.ClientStop(player);
    else Profiler.ServerStop();
    if (!ok) throw thrown;
    if (player) Profiler.ClientRequestData(player);
    else Profiler.ServerRequestData();
    return data.wait(DATA_SECONDS) ?? fail("timeout", "Studio's Script Profiler sent no data.", "Try again.");
  } finally {
    isProfiling = false;
    subscription.Disconnect();
  }
}

/** The plugin, or the script that it adds to a test. */
export function isOurScript(fullName: string): boolean {
  return contains(fullName, RUNNER_NAME) || matches(`${fullName}.`, "%.RbxStudioMcp%.");
}

function isGames({ Source, Flags = 0 }: ProfiledFunction): boolean {
  if (Source === undefined || bit32.btest(Flags, PLUGIN_FLAG) || isOurScript(Source)) return false;
  // Only a plugin's outermost frame has the flag.
  return !["^%[", "^GC$", "^user_", "^cloud_", "^builtin_", "^Core[GP]%a+%."].some((start) => matches(Source, start));
}

/** The game's functions, dearest first. Time in the engine's members counts for the function that called them. */
export function costsIn(text: string): Cost[] {
  const { Categories = [], Nodes = [], Functions = [] } = decode<Profile>(text);
  const costs = new Map<number, Cost>();
  const running = new Set<Cost>();
  const visit = (nodeId: number, caller: Cost | undefined): void => {
    const { FunctionIds = [], NodeIds = [] } = Nodes[nodeId - 1];
    for (const index of $range(0, NodeIds.size() - 1)) {
      const [id, childId] = [FunctionIds[index], NodeIds[index]];
      const { Source, Line, Name } = Functions[id - 1];
      if (!isGames(Functions[id - 1])) {
        visit(childId, caller);
        continue;
      }
      const ms = (Nodes[childId - 1].TotalDuration ?? 0) / 1000;
      const cost = costs.get(id) ?? { script: Source as string, line: Line, name: Name, ownMs: 0, totalMs: 0 };
      costs.set(id, cost);
      cost.ownMs += ms;
      if (caller) caller.ownMs -= ms;
      // A function that calls itself has its time counted once.
      const isOutermost = !running.has(cost);
      if (isOutermost) cost.totalMs += ms;
      running.add(cost);
      visit(childId, cost);
      if (isOutermost) running.delete(cost);
    }
  };
  for (const { NodeId } of Categories) visit(NodeId, undefined);
  return [...costs].map(([, cost]) => cost).sort((a, b) => a.ownMs > b.ownMs);
}

export function rounded(value: number, decimals = 2): number {
  return math.round(value * 10 ** decimals) / 10 ** decimals;
}
