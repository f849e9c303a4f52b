import { networkInterfaces } from "node:os";
import { Failure, messageOf } from "../../contract/errors.ts";

const DEFAULT_PORT = 44756;

/** The port of the redirect URI, which Roblox compares exactly with the one registered for the app. */
export function callbackPort(environment: Record<string, string | undefined>): number {
  const typed = environment.RBX_STUDIO_MCP_LOGIN_PORT?.trim();
  const port = typed ? Number(typed) : DEFAULT_PORT;
  if (Number.isInteger(port) && port >= 1024 && port <= 65535) return port;
  throw new Failure(
    "invalid_argument",
    `RBX_STUDIO_MCP_LOGIN_PORT is "${typed}", which is not a port.`,
    "Use a whole number from 1024 to 65535, or unset it.",
  );
}

export const redirectUri = (port: number): string => `http://localhost:${port}/callback`;

/**
 * Waits for the browser to come back with `state`, and shows it the text that `finish` resolves to. Returns the
 * function that stops listening.
 */
export function listenForCallback(port: number, state: string, finish: (callback: URL) => Promise<string>): () => void {
  let page: Promise<string> | undefined;
  const fetch = async (request: Request): Promise<Response> => {
    const url = new URL(request.url);
    // Plain text, since it may repeat the server's words.
    const headers = { "content-type": "text/plain; charset=utf-8", connection: "close" };
    if (url.pathname !== "/callback" || url.searchParams.get("state") !== state) {
      return new Response("This is not the login in progress. Use the newest link.", { status: 400, headers });
    }
    page ??= finish(url);
    return new Response(await page, { headers });
  };

  const servers: Bun.Server<undefined>[] = [];
  const stop = (): void => {
    for (const server of servers) void server.stop();
  };
  // A browser may take `localhost` for either address.
  for (const hostname of ["127.0.0.1", "::1"]) {
    try {
      servers.push(Bun.serve({ hostname, port, fetch, reusePort: false, development: false, idleTimeout: 60 }));
    } catch (thrown) {
      if (hostname === "::1" && !hasIPv6()) continue;
      stop();
      throw new Failure(
        "unavailable",
        `The login cannot listen on port ${port}: ${messageOf(thrown)}`,
        "Close the program that uses the port, and call roblox_login again.",
      );
    }
  }
  return stop;
}

function hasIPv6(): boolean {
  return Object.values(networkInterfaces()).some((addresses) => addresses?.some(({ address }) => address === "::1"));
}
