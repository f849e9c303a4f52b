import type { Call, Input, Output } from "../call";
import { pathOf } from "../place/ids";
import { forEachUnder } from "../place/walk";
import { fail } from "../portable/failure";
import { waitUntil } from "../waiting";
import { type Cost, costsIn, profileDuring, rounded } from "./profiler";

type Measured = Output<"record_profile">;
export type Measurement = Omit<Measured, "functions" | "scripts"> & { costs: Cost[] };

export function firstOf<Item extends defined>(items: Item[], count: number): Item[] {
  return items.filter((_, index) => index < count);
}

/** Waits, and ends early in a failure if the call is given up. */
export function watchFor(seconds: number, call: Call): void {
  if (waitUntil(() => call.cancelled, seconds))
    fail("cancelled", "The call was cancelled.", "Repeat it if you need it.");
}

/** For each instance, how many children of each class it has. */
function census(): Map<Instance, Map<string, number>> {
  const counts = new Map<Instance, Map<string, number>>();
  forEachUnder(game, (instance) => {
    counts.set(instance, new Map());
    const siblings = instance.Parent && counts.get(instance.Parent);
    siblings?.set(instance.ClassName, (siblings.get(instance.ClassName) ?? 0) + 1);
  });
  return counts;
}

/** What is inside a new instance is left out, so that a leaked model counts once. */
function growthSince(before: ReturnType<typeof census>): Measured["grew"] {
  const grown: { parent: Instance; className: string; added: number; now: number }[] = [];
  for (const [parent, counts] of census()) {
    const old = before.get(parent);
    if (!old || parent === game) continue;
    for (const [className, now] of counts) {
      const added = now - (old.get(className) ?? 0);
      if (added > 0) grown.push({ parent, className, added, now });
    }
  }
  return firstOf(
    grown.sort((a, b) => a.added > b.added),
    5,
  ).map((each) => ({ ...each, parent: pathOf(each.parent) }));
}

function memoryByCategory(): Map<string, number> {
  const Stats = game.GetService("Stats");
  return new Map(
    Enum.DeveloperMemoryTag.GetEnumItems().map((tag) => [tag.Name as string, Stats.GetMemoryUsageMbForTag(tag)]),
  );
}

/** The largest categories, and those that grew most. */
function memorySince(before: Map<string, number>): Measured["memory"] {
  const all = [...memoryByCategory()]
    .map(([category, mb]) => ({ category, mb: rounded(mb, 1), grewMb: rounded(mb - (before.get(category) ?? 0), 1) }))
    .filter(({ mb }) => mb > 0);
  return all.sort((a, b) => a.mb > b.mb).filter(({ grewMb }, index) => index < 5 || grewMb >= 1);
}

/** Runs in the DataModel that is profiled. */
export function measureGame({ seconds, keepsAll }: Input<"record_profile">, call: Call): Measurement {
  const Stats = game.GetService("Stats");
  const [instances, memory] = [census(), memoryByCategory()];
  const frames: Measured["worstFrames"] = [];
  const started = os.clock();
  let last = started;
  const whole = profileDuring(() => {
    const subscription = game.GetService("RunService").Heartbeat.Connect(() => {
      const now = os.clock();
      frames.push({
        atSeconds: rounded(now - started),
        ms: rounded(math.max(now - last, Stats.HeartbeatTime) * 1000, 1),
      });
      last = now;
    });
    const [ok, thrown] = pcall(watchFor, seconds, call);
    subscription.Disconnect();
    if (!ok) throw thrown;
  });
  if (frames.isEmpty()) fail("unavailable", "The game drew no frame in that time.", "Resume it, or raise seconds.");
  return {
    frames: frames.size(),
    averageFrameMs: rounded(frames.reduce((sum, { ms }) => sum + ms, 0) / frames.size(), 1),
    worstFrames: firstOf(
      frames.sort((a, b) => a.ms > b.ms),
      3,
    ),
    costs: costsIn(whole),
    memory: memorySince(memory),
    grew: growthSince(instances),
    whole: keepsAll ? whole : undefined,
  };
}
