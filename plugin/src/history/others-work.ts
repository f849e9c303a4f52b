// Counts the signs that a person or another plugin has edited the place, so that a restore does not wipe that out.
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

export function othersWork(): number {
  noteNewestWaypoint();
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
  // Typing leaves no waypoint.
  game.GetService("ScriptEditorService").TextDocumentDidChange.Connect((document) => {
    if (!isInOurStep && !document.IsCommandBar()) count++;
  });
}
