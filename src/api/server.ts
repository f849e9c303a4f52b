import { mkdirSync } from "node:fs";
import type { Settings } from "../config/settings.ts";
import { Failure, messageOf } from "../contract/errors.ts";
import { handlerFor } from "../features/index.ts";
import { Hub } from "../hub/hub.ts";
import { Access } from "./access.ts";
import { createApp, type ServeMcp } from "./app.ts";
import type { App, Served } from "./guards.ts";

/** Binds the port and serves until the process ends. */
export function serveHub(settings: Settings, serveMcp: ServeMcp, stop: () => void): Hub {
  const served = {} as Served;
  listen(createApp(served, serveMcp), settings.port);
  mkdirSync(settings.home, { recursive: true, mode: 0o700 });
  const hub = new Hub(settings, handlerFor, stop, async (call) =>
    (await import("../features/checkpoints/automatic.ts")).takeBeforeWrite(call),
  );
  Object.assign(served, { hub, access: new Access(settings, hub.identity.bootId) });
  hub.log.write(`hub ${hub.identity.version} listening on port ${settings.port}, pid ${process.pid}`);
  return hub;
}

function listen(app: App, port: number): void {
  app.config.websocket = {
    // A frozen Studio answers no ping, and is busy rather than gone.
    idleTimeout: 0,
    // The default drops messages past 16 MB that the plugin has not read yet.
    backpressureLimit: 1024 ** 3,
  };
  try {
    app.listen({
      hostname: "127.0.0.1",
      port,
      // Sharing the port would split the windows between two hubs.
      reusePort: false,
      idleTimeout: 0,
      // Our own limit answers with a message, which this one does not.
      maxRequestBodySize: Number.MAX_SAFE_INTEGER,
      development: false,
    });
  } catch (error) {
    const taken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    const message = `The hub cannot listen on 127.0.0.1:${port}: ${messageOf(error)}`;
    throw new Failure(taken ? "conflict" : "unavailable", message, "Set RBX_STUDIO_MCP_PORT to a port you may use.");
  }
}
