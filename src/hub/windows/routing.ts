import type { Caller } from "../../contract/caller.ts";
import { Failure } from "../../contract/errors.ts";
import type { Window } from "./window.ts";

export interface Route {
  window: Window;
  /** It was named, so no window that connects later could have been the right one. */
  named: boolean;
}

const UNPUBLISHED = "0";

/** The one window that a call may go to. Never guesses. */
export function route(windows: Window[], instanceId: string | undefined, caller: Caller): Route {
  const wanted = instanceId ?? caller.lastWindow;
  const named = windows.find((window) => window.id === wanted);
  if (named) {
    if (!matchesPin(named, caller)) throw wrongPlace(named, caller);
    return { window: named, named: true };
  }
  if (instanceId !== undefined) {
    throw new Failure("no_window", `No connected window has the id "${instanceId}". Nothing was sent.`, offer(windows));
  }
  if (wanted !== undefined && !pinNamesOnePlace(caller)) {
    const message = `Window ${wanted}, which you last used, is not connected. Nothing was sent.`;
    throw new Failure("no_window", message, offer(windows));
  }
  return { window: onlyCandidate(windows, caller), named: false };
}

function onlyCandidate(windows: Window[], caller: Caller): Window {
  let candidates = windows.filter((window) => matchesPin(window, caller) || wasPinned(window, caller));
  const foreign = candidates.filter((window) => window.isForeignTo(caller.project));
  if (foreign.length > 0 && foreign.length === candidates.length) {
    const message = `No connected window shows a file of your project, ${caller.project}. Nothing was sent.`;
    throw new Failure(
      "no_window",
      message,
      `Open your own with open_place, or \`rbx-studio-mcp headless FILE\`. ${offer(foreign)}`,
    );
  }
  candidates = candidates.filter((window) => !foreign.includes(window));
  const byName = candidates.filter((window) => window.state.placeName === caller.placeName);
  if (byName.length > 0) candidates = byName;
  if (candidates.length > 1) {
    throw new Failure("ambiguous", `${candidates.length} windows could be meant. Nothing was sent.`, offer(candidates));
  }
  const [only] = candidates;
  if (only && matchesPin(only, caller)) return only;
  if (only) throw wrongPlace(only, caller);
  if (windows.length === 0) throw new Failure("no_window", "No Studio window is connected.", offer(windows));
  throw new Failure(
    "no_window",
    `No connected window has ${describePin(caller)}, to which you are pinned. Connected: ${labels(windows)}.`,
    "Open that place in Studio, or run `rbx-studio-mcp init` to pin another.",
  );
}

function pinNamesOnePlace({ placeId, placeName }: Caller): boolean {
  return placeName !== undefined || (placeId !== undefined && placeId !== UNPUBLISHED);
}

function matchesPin({ state }: Window, caller: Caller): boolean {
  return (caller.placeId === undefined || caller.placeId === state.placeId) && matchesName(state.placeName, caller);
}

/** A published place is known by its id alone, so renaming it breaks nothing. */
function matchesName(name: string, { placeId = UNPUBLISHED, placeName }: Caller): boolean {
  return placeId !== UNPUBLISHED || placeName === undefined || placeName === name;
}

function wasPinned({ state }: Window, caller: Caller): boolean {
  return state.formerPlaces.some(
    ({ placeId, placeName }) => placeId === caller.placeId && matchesName(placeName, caller),
  );
}

function wrongPlace(window: Window, caller: Caller): Failure {
  const { placeId } = window.state;
  if (wasPinned(window, caller)) {
    return new Failure(
      "wrong_place",
      `The place you are pinned to (${describePin(caller)}) now has PlaceId ${placeId}, in window ${window.id}. Nothing was sent.`,
      `Set RBX_PLACE_ID to ${placeId}, or run \`rbx-studio-mcp init\`, then restart the MCP client.`,
    );
  }
  return new Failure(
    "wrong_place",
    `You are pinned to ${describePin(caller)} and cannot reach window ${window.label}.`,
    "Leave out instance_id, or change RBX_PLACE_ID and RBX_PLACE_NAME.",
  );
}

function describePin({ placeId, placeName }: Caller): string {
  return [placeId && `PlaceId ${placeId}`, placeName && `the name "${placeName}"`].filter(Boolean).join(" and ");
}

function labels(windows: Window[]): string {
  return windows.map((window) => window.label).join(", ");
}

function offer(windows: Window[]): string {
  if (windows.length > 0) return `Pass instance_id with the window you mean: ${labels(windows)}.`;
  return "Open a place in Studio with the plugin installed (`rbx-studio-mcp install-plugin`) and not paused, or open a file or a Rojo project with open_place or `rbx-studio-mcp headless FILE`.";
}
