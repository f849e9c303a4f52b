// https://create.roblox.com/docs/reference/engine/classes/ChangeHistoryService
import * as host from "../../luau/host";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import session from "../../luau/session";
import { define, FIRED } from "../define";
import { commit, history, replay, type Waypoint } from "./history";

interface Recording {
  id: string;
  name: string;
  displayName?: string;
  owner: string;
}

let recording: Recording | undefined;

function ownRecording(): Recording | undefined {
  return recording?.owner === scheduler.context().realm.name ? recording : undefined;
}

function reset(): void {
  history.done = [];
  history.undone = [];
  history.pending = [];
}

function topOf(stack: Waypoint[]): LuaTuple<[boolean, string?]> {
  if (stack.isEmpty()) return $tuple(false);
  return $tuple(true, stack[stack.size() - 1].name);
}

function travel(service: Node, verb: "Undo" | "Redo", from: Waypoint[], to: Waypoint[]): void {
  const waypoint = history.isReplaying ? undefined : from.pop();
  if (!waypoint) error(`${verb}: there is nothing to ${verb.lower()}`, 0);
  to.push(waypoint);
  replay(waypoint.changes, verb === "Undo" ? "before" : "after");
  tree.fire(service, `On${verb}`, waypoint.name);
}

define("ChangeHistoryService", {
  modelled: {
    OnRecordingStarted: FIRED,
    OnRecordingFinished: FIRED,
    OnUndo: FIRED,
    OnRedo: FIRED,
    TryBeginRecording: (service, name, displayName) => {
      const testMode = host.call("testMode");
      if (!history.isEnabled || recording || testMode === "play" || testMode === "run") return undefined;
      if (!session.quirks.recordingTakesEarlierEdits) history.pending = [];
      const id = host.call("uuid");
      recording = { id, name, displayName, owner: scheduler.context().realm.name };
      history.isRecording = true;
      tree.fire(service, "OnRecordingStarted", name, displayName);
      return id;
    },
    FinishRecording: (service, id, operation, options) => {
      if (!history.isEnabled || history.isReplaying) return;
      const finished = ownRecording() ?? error("FinishRecording: no recording is in progress", 0);
      if (operation.Name !== "Cancel" && id !== finished.id)
        error("FinishRecording: the identifier does not match the recording in progress", 0);
      recording = undefined;
      history.isRecording = false;
      const { pending, done } = history;
      if (operation.Name === "Cancel") replay(pending, "before");
      else if (operation.Name === "Append" && !done.isEmpty()) {
        for (const change of pending) done[done.size() - 1].changes.push(change);
      } else commit(finished.name);
      history.pending = [];
      tree.fire(service, "OnRecordingFinished", finished.name, finished.displayName, finished.id, operation, options);
    },
    IsRecordingInProgress: (_, id) => {
      const own = ownRecording();
      return own !== undefined && (id === undefined || id === own.id);
    },
    SetWaypoint: (_, name) => {
      if (history.isEnabled && !recording) commit(name);
    },
    ResetWaypoints: reset,
    SetEnabled: (_, enabled) => {
      history.isEnabled = enabled && session.role === "edit";
      if (!enabled) reset();
    },
    GetCanUndo: () => topOf(history.done),
    GetCanRedo: () => topOf(history.undone),
    Undo: (service) => travel(service, "Undo", history.done, history.undone),
    Redo: (service) => travel(service, "Redo", history.undone, history.done),
  },
});
