import { currentMode } from "./session";

const CHECK_SECONDS = 0.25;
type Setting = `${"In" | "Out"}boundNetwork${"MinDelayMs" | "LossPercent"}`;

/** These are Studio's own settings, which would stay for every later test and place. */
const originals = new Map<Setting, number>();
let isWatching = false;

const networkSettings = (): NetworkSettings => settings().GetService("NetworkSettings" as never) as NetworkSettings;

function change(name: Setting, value: number): void {
  if (!originals.has(name)) originals.set(name, networkSettings()[name]);
  networkSettings()[name] = value;
}

export function restoreNetwork(): void {
  for (const [name, value] of originals) networkSettings()[name] = value;
  originals.clear();
}

/** Call while a test runs. It holds until the test ends, whoever ends it. */
export function simulateNetwork(latencyMs: number | undefined, lossPercent: number | undefined): void {
  for (const direction of ["In", "Out"] as const) {
    if (latencyMs !== undefined) change(`${direction}boundNetworkMinDelayMs`, latencyMs / 2);
    if (lossPercent !== undefined) change(`${direction}boundNetworkLossPercent`, lossPercent);
  }
  if (isWatching || originals.isEmpty()) return;
  isWatching = true;
  task.spawn(() => {
    while (currentMode() !== "edit") task.wait(CHECK_SECONDS);
    isWatching = false;
    restoreNetwork();
  });
}
