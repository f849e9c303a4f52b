import { HubClient } from "../client/client.ts";
import { portTaken, probeHub } from "../client/lifecycle.ts";
import { readSettings } from "../config/settings.ts";
import { Failure } from "../contract/errors.ts";
import { type ConnectedWindow, getConnectedInstances } from "../contract/windows.ts";

export async function run(values: { open?: boolean }): Promise<number> {
  const settings = readSettings();
  if (values.open) {
    await (await import("../client/status-page.ts")).openStatusPage(settings);
    return 0;
  }
  const probe = await probeHub(settings);
  if (probe.state === "foreign") throw portTaken(settings, probe.detail);
  if (probe.state === "absent") {
    throw new Failure("unavailable", `No hub is running on port ${settings.port}.`, "Run `rbx-studio-mcp start`.");
  }
  const { instances, refused } = await new HubClient(settings).call(getConnectedInstances, {});
  console.log(`hub on 127.0.0.1:${settings.port} (version ${probe.identity.version}, pid ${probe.identity.pid})`);
  for (const window of instances) console.log(`  ${describe(window)}`);
  if (instances.length === 0) console.log("  No window is connected.");
  for (const reason of refused) console.log(`  ✗ ${reason}`);
  return 0;
}

function describe(window: ConnectedWindow): string {
  const { id, placeId, placeName, mode, queue, lastSeenSeconds, transport, pluginVersion, headless, file } = window;
  const name = /^\w+$/.test(placeName) ? placeName : JSON.stringify(placeName);
  return `${transport === "reconnecting" ? "…" : "✓"} placeId=${placeId} name=${name} queue=${queue} lastSeen=${lastSeenSeconds}s ago id=${id} mode=${mode} transport=${transport} plugin=${pluginVersion}${headless ? " headless" : ""}${file ? ` file=${JSON.stringify(file)}` : ""}`;
}
