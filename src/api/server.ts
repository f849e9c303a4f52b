import { mkdirSync } from "node:fs";
import { Failure, messageOf } from "../contract/errors.ts";
import { handlerFor } from "../features/index.ts";
import type { Settings } from "../home/settings.ts";
import { Hub } from "../hub/hub.ts";
import { Access } from "./access.ts";
import { createApp, type ServeMcp } from "./app.ts";
import { refuse } from "./http.ts";
import { PluginRoutes, type SocketData } from "./plugin-routes.ts";

const SOCKET_URL = /^http:\/\/[^/]+\/plugin\/socket$/;

/** Binds the port and serves until the process ends. */
export function serveHub(settings: Settings, serveMcp: ServeMcp, stop: () => void): Hub {
  // No request arrives before this function returns, so the handlers may use what is made below.
  const server = bind(settings, {
    fetch(request) {
      try {
        access.checkOrigin(request);
        return SOCKET_URL.test(request.url) ? plugin.upgrade(request, server) : app(request);
      } catch (error) {
        return refuse(error);
      }
    },
    websocket: {
      // A frozen Studio answers no ping, and is busy rather than gone.
      idleTimeout: 0,
      // The default drops messages past 16 MB that the plugin has not read yet.
      backpressureLimit: 1024 ** 3,
      open: (socket) => plugin.opened(socket),
      message: (socket, frame) => plugin.received(socket, frame.toString()),
      close: (socket) => plugin.closed(socket),
    },
  });
  mkdirSync(settings.home, { recursive: true, mode: 0o700 });
  const hub = new Hub(settings, handlerFor, stop);
  const access = new Access(settings, hub.identity.bootId);
  const plugin = new PluginRoutes(hub, access);
  const app = createApp(hub, access, plugin, serveMcp);
  hub.log.write(`hub ${hub.identity.version} listening on port ${settings.port}, pid ${process.pid}`);
  return hub;
}

interface Handlers {
  fetch(request: Request): Response | Promise<Response> | undefined;
  websocket: Bun.WebSocketHandler<SocketData>;
}

function bind({ port }: Settings, handlers: Handlers): Bun.Server<SocketData> {
  try {
    return Bun.serve<SocketData>({
      ...handlers,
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
