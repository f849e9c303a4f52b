import type { Call } from "../call";
import { contains } from "../portable/text";
import { canWorkUnseen, noteUnseenWork } from "./code-activity";
import { OpenStep, type StepReport } from "./recording";
import { changedScriptTexts, noteScriptTexts } from "./script-texts";

/** Destroy locks Parent, and nothing else tells it from `Parent = nil`. */
function wasDestroyed(instance: Instance): boolean {
  if (instance.Parent) return false;
  const [movable] = pcall(() => {
    instance.Parent = new Instance("Folder");
    instance.Parent = undefined;
  });
  return !movable;
}

function lossAmong(removed: Set<Instance>): string | undefined {
  const destroyed = [...removed].find(wasDestroyed);
  return destroyed && `Destroy() cannot be undone: "${destroyed.Name}", and anything else destroyed, is gone for good.`;
}

/** Runs a caller's own code as one undo step, which stays even if the code throws. */
export function arbitraryWrite(call: Call, code: string, run: () => void): StepReport {
  const texts = noteScriptTexts();
  const step = new OpenStep(call);
  const { watch } = step;
  watch.watchPlace();
  const [ok, thrown] = pcall(run);
  watch.stop();
  const worksUnseen = canWorkUnseen(code);
  if (worksUnseen) noteUnseenWork(call.wire.client);
  const report = step.close({
    changes: changedScriptTexts(texts, watch.added),
    held: [...watch.added, ...watch.removed],
    isShared: watch.isSharedWithCode(worksUnseen),
    findLoss: () => lossAmong(watch.removed),
  });
  if (!ok) throw thrown;
  if (report.note !== undefined || !(contains(code, "DataStore") || contains(code, "MemoryStore"))) return report;
  return { ...report, undoable: false, note: "Anything written to a data store is live and cannot be undone." };
}
