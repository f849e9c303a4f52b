import { Elysia } from "elysia";
import type { Caller } from "../contract/caller.ts";
import { Failure } from "../contract/errors.ts";
import { OPERATIONS, operationNamed } from "../contract/index.ts";
import { parseArguments } from "../contract/json.ts";
import { nearestHint } from "../contract/nearest.ts";
import { validateInput } from "../contract/validate.ts";
import { failed } from "../hub/calls/outcome.ts";
import type { Hub } from "../hub/hub.ts";
import { type App, asCaller, RAW_BODY, type Served } from "./guards.ts";
import { readBody, respond } from "./http.ts";
import { serveOperation } from "./operations.ts";
import { addPluginRoutes } from "./plugin-routes.ts";
import { addSourceRoutes } from "./source-routes.ts";

export type ServeMcp = (request: Request, body: unknown) => Promise<Response>;

/** Every HTTP route. */
export function createApp(served: Served, serveMcp: ServeMcp): App {
  const app = new Elysia({ normalize: false });
  app
    .onRequest(({ request }) => served.access.checkOrigin(request))
    .onError(({ error, set }) => respond(failed(Failure.from(error)), set))
    .get("/openapi.json", async () => (await import("./openapi.ts")).openApiDocument())
    .all("/*", ({ request }) => servePageOrRefuse(served, request), RAW_BODY)
    .guard(asCaller(served), (routes) => {
      for (const operation of OPERATIONS) {
        routes.route(
          operation.method,
          operation.path,
          ({ request, set, params }) => serveOperation(served.hub, operation, request, set, params),
          RAW_BODY,
        );
      }
      return routes
        .get("/mcp", ({ request }) => serveMcp(request, undefined))
        .delete("/mcp", ({ request }) => serveMcp(request, undefined), RAW_BODY)
        .post("/mcp", async ({ request }) => serveMcp(request, parseArguments(await readBody(request))), RAW_BODY);
    });
  addPluginRoutes(app, served);
  addSourceRoutes(app, served);
  return app;
}

async function servePageOrRefuse({ hub, access }: Served, request: Request): Promise<Response> {
  const { pathname } = new URL(request.url);
  if (/^\/($|docs($|\/)|page\/)/.test(pathname)) {
    const { servePage } = await import("./pages/index.ts");
    const page = await servePage(request, { token: access.token, call: (...args) => read(hub, ...args) });
    if (page) return page;
  }
  const asked = `${request.method} ${pathname}`;
  const routes = OPERATIONS.map(({ method, path }) => `${method} ${path}`);
  throw new Failure("not_found", `There is no route ${asked}.`, `${nearestHint(asked, routes)} /docs lists them all.`);
}

async function read(hub: Hub, name: string, given: unknown, caller: Caller = {}): Promise<unknown> {
  const operation = operationNamed(name);
  const input = validateInput(operation, given);
  const outcome = await hub.calls.submit({ operation, input, caller: { ...caller, readOnly: "true" }, unlisted: true });
  if (outcome.error) throw Failure.fromBody(JSON.parse(outcome.json));
  return outcome.output;
}
