import type { Quirks } from "../../src/headless/session/quirks.ts";

/** Every switch at the side that is hardest on the plugin, short of those that turn a whole feature off. */
export const HARDEST: Partial<Quirks> = {
  signals: "deferred",
  emptyRecordingLeavesWaypoint: true,
  draftsMode: true,
  teamCreate: true,
  staleLogHistory: true,
  errorEventFirst: true,
  modulesLosePluginRights: true,
  noWebSocket: true,
  streamLimit: 4,
  requestBodyLimit: true,
  noUnloadingInTests: true,
  testsLeakSockets: true,
  noTestArgsOnClients: true,
  testStartSeconds: 0.05,
  clientLoadSeconds: 0.15,
  spawnSeconds: 0.3,
  testTeardownSeconds: 0.05,
};

/** What every window of this run starts from. A test's own switches win. */
export const suiteQuirks: Partial<Quirks> = process.env.RBX_TEST_QUIRKS === "hardest" ? HARDEST : {};
