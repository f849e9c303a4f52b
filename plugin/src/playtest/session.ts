import type { Call } from "../call";
import { asFailure, fail } from "../portable/failure";
import { attemptWithin, waitUntil } from "../waiting";
import { noteTestStart, peers, targets } from "./peers";
import type { Wait } from "./waits";

const StudioTestService = game.GetService("StudioTestService");

export type TestMode = "play" | "run";

/** What `GetTestArgs` tells the test about itself. */
interface TestArgs {
  /** The test runs one script for at most this long, and nobody plays in it. */
  oneShotSeconds?: number;
}

const LOAD_SECONDS = 25;
const STOP_SECONDS = 15;
const DRAIN_SECONDS = 2;

/** The test that we started, until Studio's call that runs it returns. */
let executing: TestMode | undefined;

/** From what is really running, whoever started it. */
export function currentMode(): TestMode | "edit" {
  const seen = peers.get("server")?.mode ?? executing;
  return seen ?? (peers.isEmpty() && StudioTestService.EditModeActive ? "edit" : "play");
}

export const PLUGIN_NOT_LOADED =
  'Turn on "Load User Plugins In Run Modes" (LoadUserPluginsInRunModes) in Studio Settings, and stop this test with the Stop button.';

function notLoaded(): never {
  return fail("unavailable", "A playtest is running, but the plugin has not loaded in it.", PLUGIN_NOT_LOADED);
}

/** Waits out a test that is starting or ending: starting another during teardown can wedge Studio. */
export function settledMode(): TestMode | "edit" {
  if (!waitUntil(() => peers.has("server") || currentMode() === "edit", LOAD_SECONDS)) notLoaded();
  return currentMode();
}

export function clientCount(): number {
  return targets().size() - (peers.has("server") ? 2 : 1);
}

/** Returns once the plugin answers in the server and in each client. A start that fails or is cancelled is stopped. */
export function startTest(call: Call, mode: TestMode, players: number | undefined, args: TestArgs = {}): void {
  if (mode === "run" && players !== undefined) {
    fail("invalid_argument", "Run mode has no players.", "Leave out players, or use mode play.");
  }
  const clients = mode === "run" ? 0 : (players ?? 1);
  let refusal: string | undefined;
  executing = mode;
  noteTestStart();
  task.spawn(() => {
    // These return when the test ends, and refuse nil as their argument.
    const [ok, thrown] = pcall(() => {
      if (mode === "run") StudioTestService.ExecuteRunModeAsync(args);
      else if (clients === 1) StudioTestService.ExecutePlayModeAsync(args);
      else StudioTestService.ExecuteMultiplayerTestAsync(clients, args);
    });
    refusal = ok ? "It ended at once." : asFailure(thrown).message;
    executing = undefined;
  });
  if (!waitUntil(() => refusal !== undefined || peers.has("server"), LOAD_SECONDS + 10 * math.max(0, clients - 1))) {
    notLoaded();
  }
  const ready = waitUntil(
    () => refusal !== undefined || call.cancelled || clientCount() >= clients,
    call.secondsLeft() - 5,
  );
  if (refusal !== undefined) fail("failed", `The playtest did not start: ${refusal}`, "See get_console_output.");
  if (ready && !call.cancelled) return;
  const joined = clientCount();
  stopTest();
  if (call.cancelled)
    fail("cancelled", "The call was cancelled, and the playtest was stopped again.", "Start it anew.");
  fail(
    "timeout",
    `Only ${joined} of ${clients} clients joined in time, so the test was stopped.`,
    "Try fewer players.",
  );
}

/** Collects the lines that the test has printed so far. Returns the waits that Roblox warned about and that go on. */
export function drainOutput(): (Wait & { source: string })[] {
  const asked = targets().mapFiltered((source) => {
    const answer = peers.get(source)?.begin("drain_output", {}).answer;
    return answer && { source, answer };
  });
  const all: (Wait & { source: string })[] = [];
  for (const { source, answer } of asked) {
    const drained = answer.wait(DRAIN_SECONDS)?.result as { waits: Wait[] } | undefined;
    for (const wait of drained?.waits ?? []) all.push({ ...wait, source });
  }
  return all;
}

/** Returns once edit mode is seen. Only the test's server can end it, and that ends the link to it too. */
export function stopTest(): void {
  if (settledMode() === "edit") return;
  drainOutput();
  peers.get("server")?.begin("end_test", {});
  if (waitUntil(() => currentMode() === "edit", STOP_SECONDS)) return;
  const message = `Studio was told to stop the playtest, and is still running it after ${STOP_SECONDS} s.`;
  fail("failed", message, "Try again, or press Stop in Studio.");
}

/** Studio has no setting to read for this, so it tries one read. */
export function savesAreLive(): boolean {
  if (game.PlaceId === 0) return false;
  const probe = (): boolean => {
    game.GetService("DataStoreService").GetDataStore("RbxStudioMcp", "dev").GetAsync("probe");
    return true;
  };
  return attemptWithin(3, probe) === true;
}
