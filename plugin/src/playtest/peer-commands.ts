// What the edit copy asks of a playtest's copies to run the test itself.

import { measureGame } from "../debug/measure";
import { findSlowFunction } from "../debug/slow-script";
import { clearStops, setStops } from "../debug/stops";
import { recordTrace } from "../debug/trace";
import { asFailure } from "../portable/failure";
import { contains } from "../portable/text";
import { attemptWithin, waitUntil } from "../waiting";
import { openWaits } from "./waits";

const LOAD_SECONDS = 30;
/** A game may do away with characters, so the test then goes on without. */
const SPAWN_SECONDS = 10;
const PROBE_SECONDS = 3;
export const PROBE_STORE = "RbxStudioMcp";

export type Saves = "live" | "off" | "unclear";

/** Studio has no setting to read for this, so it tries one read. */
function probeSaves(): { saves: Saves } {
  const saves = attemptWithin(PROBE_SECONDS, (): Saves => {
    const [ok, thrown] = pcall(() =>
      game.GetService("DataStoreService").GetDataStore(PROBE_STORE, "dev").GetAsync("probe"),
    );
    if (ok) return "live";
    const { message } = asFailure(thrown);
    const isOff = ["StudioAccessToApisNotAllowed", "Studio access to APIs", "publish"].some((words) =>
      contains(message, words),
    );
    return isOff ? "off" : "unclear";
  });
  return { saves: saves ?? "unclear" };
}

function awaitCharacters(): { haveSpawned: boolean } {
  const Players = game.GetService("Players");
  const haveSpawned = (): boolean => Players.GetPlayers().every(({ Character }) => Character?.Parent !== undefined);
  waitUntil(() => !Players.CharacterAutoLoads || haveSpawned(), SPAWN_SECONDS);
  return { haveSpawned: haveSpawned() };
}

function awaitLoaded({ haveSpawned }: { haveSpawned: boolean }): object {
  waitUntil(() => game.IsLoaded(), LOAD_SECONDS);
  const hasCharacter = (): boolean => game.GetService("Players").LocalPlayer?.Character?.Parent !== undefined;
  if (haveSpawned) waitUntil(hasCharacter, SPAWN_SECONDS);
  return {};
}

/** Output arrives a moment after it is printed. The answer to this follows all of it. */
function flushOutput(): object {
  task.wait();
  return {};
}

export const PEER_COMMANDS = {
  probe_saves: probeSaves,
  await_characters: awaitCharacters,
  await_loaded: awaitLoaded,
  measure_game: measureGame,
  record_trace: recordTrace,
  set_stops: setStops,
  clear_stops: clearStops,
  find_slow_function: findSlowFunction,
  add_players: ({ count }: { count: number }): object => {
    game.GetService("StudioTestService").AddPlayers(count);
    return {};
  },
  flush_output: flushOutput,
  print_line: ({ text }: { text: string }): object => {
    print(text);
    return flushOutput();
  },
  drain_output: (): object => ({ ...flushOutput(), waits: openWaits() }),
  end_test: (): object => {
    // Deferred, since EndTest ends the copy that calls it.
    task.defer(() => game.GetService("StudioTestService").EndTest("stopped"));
    return {};
  },
};
