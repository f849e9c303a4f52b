// Counts the signs that a person or another plugin has edited the place, so that a restore does not wipe that out.
import { isCreatable } from "../place/api";
import { arrivalListeners, outsiderListeners } from "./outsiders";
import { newestWaypoint } from "./steps";

const OUR_PREFIX = "MCP ";
const LOOSE_EDITS = "edits by others";

let count = 0;
let isWatching = false;
let lastForeign: string | undefined;

const startsWith = (name: string, start: string): boolean => name.sub(1, start.size()) === start;

/** Not every waypoint comes from a recording. */
function noteNewestWaypoint(): void {
  const name = newestWaypoint();
  if (name === undefined || name === lastForeign) return;
  if (startsWith(name, OUR_PREFIX) && !startsWith(name, OUR_PREFIX + LOOSE_EDITS)) return;
  lastForeign = name;
  count++;
}

/** Something was seen to change outside any step. It counts, unless this frame shows that an undo of ours did it. */
let isSuspected = false;

function confirmSuspicion(): void {
  if (isSuspected) count++;
  isSuspected = false;
}

/** Studio and other plugins keep things of their own in the place, which are never saved. */
function isSaved(instance: Instance): boolean {
  if (!isCreatable(instance) || instance.IsA("Camera")) return false;
  for (let each: Instance | undefined = instance; each && each !== game; each = each.Parent) {
    if (!each.Archivable) return false;
  }
  return true;
}

export function othersWork(): number {
  noteNewestWaypoint();
  confirmSuspicion();
  return count;
}

export function watchOthersWork(): void {
  if (isWatching) return;
  isWatching = true;
  const History = game.GetService("ChangeHistoryService");
  let isInOurStep = false;
  History.OnRecordingStarted.Connect((name) => {
    isInOurStep = startsWith(name, OUR_PREFIX);
    // Even a deferred event arrives before our step closes and covers what is below it.
    noteNewestWaypoint();
  });
  History.OnRecordingFinished.Connect((name, _display, _id, operation) => {
    isInOurStep = false;
    if (!startsWith(name, OUR_PREFIX) && operation !== Enum.FinishRecordingOperation.Cancel) count++;
  });
  let isReplaying = false;
  const replayed = (name: string): void => {
    if (!startsWith(name, OUR_PREFIX) || startsWith(name, OUR_PREFIX + LOOSE_EDITS)) return void count++;
    isSuspected = false;
    isReplaying = true;
    task.delay(0, () => (isReplaying = false));
  };
  History.OnUndo.Connect(replayed);
  History.OnRedo.Connect(replayed);

  // None of these leaves a waypoint.
  const suspect = (instance: Instance | undefined): void => {
    if (isInOurStep || isReplaying || isSuspected || !instance || !isSaved(instance)) return;
    isSuspected = true;
    task.delay(0, confirmSuspicion);
  };
  arrivalListeners.add(suspect);
  outsiderListeners.add(({ instance }) => suspect(instance));
  game.GetService("ScriptEditorService").TextDocumentDidChange.Connect((document) => suspect(document.GetScript()));
}
