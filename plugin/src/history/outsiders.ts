// Studio's history is reported to follow only the instances that were there at load, or were made inside a recording.
// This watches the others, so that undo can tell when it has missed a change to one of them.

import { isInStudioService } from "../place/walk";
import type { Change } from "./changes";

const MOST_WATCHED = 5000;

const watched = new Map<Instance, RBXScriptConnection[]>();
let arrivals: RBXScriptConnection | undefined;

/** Each is told of every change to a watched instance. The value before it is known only for a parent. */
export const outsiderListeners = new Set<(change: Change) => void>();

/** Each is told of every instance that enters the place outside our steps. */
export const arrivalListeners = new Set<(instance: Instance) => void>();

function forget(instance: Instance): void {
  for (const subscription of watched.get(instance) ?? []) subscription.Disconnect();
  watched.delete(instance);
}

function watch(instance: Instance): void {
  if (isInStudioService(instance)) return;
  for (const listener of arrivalListeners) listener(instance);
  if (watched.size() >= MOST_WATCHED || watched.has(instance)) return;
  const tell = (kind: Change["kind"], name: string, before?: Instance): void => {
    for (const listener of outsiderListeners) listener({ instance, kind, name, before });
  };
  let parent = instance.Parent;
  const moved = (): void => {
    if (instance.Parent !== parent) tell("property", "Parent", parent);
    parent = instance.Parent;
    if (!instance.IsDescendantOf(game)) forget(instance);
  };
  // The Changed of a value object gives the value, and not a property's name.
  const isValue = instance.IsA("ValueBase");
  watched.set(instance, [
    (instance as Folder & ChangedSignal).Changed.Connect((name) =>
      isValue ? tell("property", "Value") : name !== "Parent" && tell("property", name),
    ),
    instance.AttributeChanged.Connect((name) => tell("attribute", name)),
    instance.AncestryChanged.Connect(moved),
  ]);
}

/** What one of our own steps adds is in the history. */
export function pauseOutsiderWatch(): void {
  arrivals?.Disconnect();
  arrivals = undefined;
}

export function resumeOutsiderWatch(): void {
  // Some of what Studio adds to `game` is closed to plugins.
  arrivals ??= game.DescendantAdded.Connect((instance) => pcall(watch, instance));
}
