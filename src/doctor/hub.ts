import { HubClient } from "../client/client.ts";
import { probeHub } from "../client/lifecycle.ts";
import { hubUrl } from "../config/settings.ts";
import { VERSION } from "../contract/version.ts";
import { getConnectedInstances } from "../contract/windows.ts";
import type { Setup } from "../install/setup.ts";
import { type Finding, fail, note, ok } from "./finding.ts";

export async function checkHub({ settings }: Setup): Promise<Finding[]> {
  const hub = await probeHub(settings);
  if (hub.state === "foreign") {
    const fix =
      "Close the MCP clients that run an older Studio server and run install, which sets it aside. " +
      "Or set RBX_STUDIO_MCP_PORT to a free port and run install.";
    return [fail("Port", `Another program holds port ${settings.port}: ${hub.detail}`, fix)];
  }
  if (hub.state === "absent") {
    return [
      ok("Port", `${settings.port} is free`),
      note(
        "Hub",
        "Not running, so no windows can be seen. A client starts it when needed.",
        "Run start, then doctor again.",
      ),
    ];
  }
  const { version, pid } = hub.identity;
  const detail = `${version} at ${hubUrl(settings)}, process ${pid}`;
  // A call would replace an older hub, and a check changes nothing.
  if (version !== VERSION) {
    return [fail("Hub", `${detail}, but this program is ${VERSION}`, "Run the newer one's install.")];
  }
  const { instances, refused } = await new HubClient(settings, {}).call(getConnectedInstances, {});
  const update = "Run install-plugin, then restart Studio.";
  const windows = instances.map(({ id, placeName, placeId, transport, pluginVersion, headless }) => {
    const detail = `${placeName} (place ${placeId}, ${id}), ${transport}, plugin ${pluginVersion}${headless ? ", headless" : ""}`;
    if (transport === "reconnecting")
      return fail("Window", detail, "Check that it is still open and its plugin is not paused.");
    if (pluginVersion === VERSION) return ok("Window", detail);
    const reopen = "Save it if you need to, stop it, and open it again with this program.";
    return fail("Window", `${detail}, but this program is ${VERSION}`, headless ? reopen : update);
  });
  const none = fail(
    "Window",
    "None is connected",
    "Open a place in Studio. If one is open, restart Studio and read its Output.",
  );
  return [
    ok("Hub", detail),
    ...(windows.length + refused.length > 0 ? windows : [none]),
    ...refused.map((reason) => fail("Window", reason, update)),
  ];
}
