import { Elysia } from "elysia";
import type { Caller } from "../contract/caller.ts";
import { Failure } from "../contract/errors.ts";
import { OPERATIONS, operationNamed } from "../contract/index.ts";
import { parseArguments } from "../contract/json.ts";
import { nearestHint } from "../contract/nearest.ts";
import { validateInput } from "../contract/validate.ts";
import { getConnectedInstances } from "../contract/windows.ts";
import type { Hub } from "../hub/hub.ts";
import type { Access } from "./access.ts";
import { readBody, refuse } from "./http.ts";
import { serveOperation, serveProxy } from "./operations.ts";
import type { PluginRoutes } from "./plugin-routes.ts";

export type Serve = (request: Request) => Response | Promise<Response>;

export type ServeMcp = (request: Request, body: unknown) => Promise<Response>;

/** Every HTTP route. Bodies are read by the routes themselves, once the credentials have passed. */
export function createApp(hub: Hub, access: Access, plugin: PluginRoutes, serveMcp: ServeMcp): Serve {
  const app = new Elysia({ normalize: false });

  const open = (method: string, path: string, serve: Serve): void => {
    const answer = async ({ request }: { request: Request }): Promise<Response> => {
      try {
        return await serve(request);
      } catch (error) {
        return refuse(error);
      }
    };
    app.route(method, path, answer, { parse: "none" });
  };
  const guarded = (method: string, path: string, serve: Serve): void =>
    open(method, path, async (request) => {
      access.checkToken(request);
      return access.vouchFor(request, await Promise.try(serve, request).catch(refuse));
    });

  for (const operation of OPERATIONS) {
    guarded(operation.method, operation.path, (request) => serveOperation(hub, operation, request));
  }
  guarded("POST", "/proxy", (request) => serveProxy(hub, request));
  guarded("GET", "/status", (request) => serveOperation(hub, getConnectedInstances, request));
  for (const method of ["GET", "DELETE"]) guarded(method, "/mcp", (request) => serveMcp(request, undefined));
  guarded("POST", "/mcp", async (request) => serveMcp(request, parseArguments(await readBody(request))));

  open("GET", "/identity", (request) => plugin.identity(request));
  open("POST", "/plugin/hello", (request) => plugin.hello(request));
  open("GET", "/request", (request) => plugin.poll(request));
  open("POST", "/response", (request) => plugin.response(request));
  open("GET", "/openapi.json", async () => Response.json((await import("./openapi.ts")).openApiDocument()));
  open("ALL", "/*", async (request) => {
    const { pathname } = new URL(request.url);
    if (/^\/($|docs($|\/)|page\/)/.test(pathname)) {
      const { servePage } = await import("./pages/index.ts");
      const page = await servePage(request, { token: access.token, call: (...args) => read(hub, ...args) });
      if (page) return page;
    }
    const asked = `${request.method} ${pathname}`;
    const routes = OPERATIONS.map(({ method, path }) => `${method} ${path}`);
    throw new Failure(
      "not_found",
      `There is no route ${asked}.`,
      `${nearestHint(asked, routes)} /docs lists them all.`,
    );
  });
  return (request) => app.fetch(request);
}

async function read(hub: Hub, name: string, given: unknown, caller: Caller = {}): Promise<unknown> {
  const operation = operationNamed(name);
  const input = validateInput(operation, given);
  const outcome = await hub.calls.submit({ operation, input, caller: { ...caller, readOnly: "true" }, unlisted: true });
  if (outcome.error) throw Failure.fromBody(JSON.parse(outcome.json));
  return outcome.output;
}
