// The undo and redo stacks. They follow the edit DataModel only.

import * as changes from "../../luau/model/changes";
import * as place from "../../luau/model/place";
import * as tree from "../../luau/model/tree";
import * as output from "../../luau/output";
import session from "../../luau/session";

declare global {
  interface NodeState {
    /** It entered the place outside any recording, so history does not follow it. */
    isOutsider?: boolean;
  }
}

interface Change {
  kind: changes.Kind;
  node: Node;
  key: string | undefined;
  before: unknown;
  after: unknown;
}

export interface Waypoint {
  name: string;
  changes: Change[];
  weight: number;
}

/** History keeps removed instances in memory, so its oldest steps go when it holds this many instances and changes. */
const MOST_WEIGHT = 250_000;
const FEWEST_WAYPOINTS = 10;
const MOST_WAYPOINTS = 500;

export const history = {
  done: [] as Waypoint[],
  undone: [] as Waypoint[],
  pending: [] as Change[],
  isEnabled: session.role === "edit",
  isReplaying: false,
  isRecording: false,
};

function isRecorded(kind: changes.Kind, node: Node, key: string | undefined, old: unknown): boolean {
  if (kind === "parent")
    return !node.isImplicit && (place.isContent(node) || place.isContent(old as Node) || old === place.dataModel);
  if (kind === "property" && (node.class.isA.Camera || (key === "Source" && !session.quirks.historyCoversSource)))
    return false;
  return place.isContent(node);
}

export function watchHistory(): void {
  changes.observe((kind, node, key, before, after) => {
    if (!history.isEnabled || history.isReplaying || !isRecorded(kind, node, key, before)) return;
    if (kind === "parent" && session.quirks.historyMissesOutsiders && !(before as Node | undefined)?.inGame) {
      const isOutsider = !history.isRecording || undefined;
      if (isOutsider || node.isOutsider) for (const each of tree.descendants(node, true)) each.isOutsider = isOutsider;
    }
    if (!node.isOutsider) history.pending.push({ kind, node, key, before, after });
  });
}

export function replay(list: Change[], side: "before" | "after"): void {
  history.isReplaying = true;
  for (const index of $range(0, list.size() - 1)) {
    const change = list[side === "before" ? list.size() - 1 - index : index];
    // A destroyed instance stays gone.
    const [ok, problem] = pcall(changes.apply[change.kind], change.node, change.key, change[side]);
    if (!ok) output.write("Warning", problem as string);
  }
  history.isReplaying = false;
}

function weightOf(list: Change[]): number {
  let weight = list.size();
  for (const { kind, node, before, after } of list) {
    if (kind === "parent" && node.first && (before === undefined || after === undefined))
      weight += tree.descendants(node).size();
  }
  return weight;
}

function forgetOldest(): void {
  const { done } = history;
  let total = done.reduce((sum, { weight }) => sum + weight, 0);
  while ((total > MOST_WEIGHT && done.size() > FEWEST_WAYPOINTS) || done.size() > MOST_WAYPOINTS)
    total -= (done.shift() as Waypoint).weight;
}

export function commit(name: string): void {
  const { pending } = history;
  if (pending.isEmpty() && !session.quirks.emptyRecordingLeavesWaypoint) return;
  history.done.push({ name, changes: pending, weight: weightOf(pending) });
  history.pending = [];
  history.undone = [];
  forgetOldest();
}
