// The routes of the hub source's wire protocol, which scripts and plugins that were written for it still use.
import { CALL_ID_HEADER } from "../contract/caller.ts";
import { Failure } from "../contract/errors.ts";
import { operationNamed } from "../contract/index.ts";
import { parseArguments } from "../contract/json.ts";
import { validateInput } from "../contract/validate.ts";
import { PROTOCOL } from "../contract/version.ts";
import { getConnectedInstances, ProxyRequest } from "../contract/windows.ts";
import type { Answer } from "../contract/wire.ts";
import { statusOf } from "../hub/calls/outcome.ts";
import type { Hub } from "../hub/hub.ts";
import { FrameReader } from "../hub/transport/frames.ts";
import type { PollLink } from "../hub/transport/link.ts";
import { type App, asCaller, asPlugin, RAW_BODY, type Served } from "./guards.ts";
import { readBody, respondToPlugin } from "./http.ts";
import { checkedPlaceId, readCaller, serveOperation, submit } from "./operations.ts";

export function addSourceRoutes(app: App, served: Served): void {
  app.guard(asCaller(served), (routes) =>
    routes
      .get("/status", ({ request, set }) => serveOperation(served.hub, getConnectedInstances, request, set))
      .post("/proxy", ({ request }) => serveProxy(served.hub, request), RAW_BODY),
  );
  app.guard(asPlugin(served), (routes) =>
    routes
      .get("/request", async ({ request, query, set }) =>
        respondToPlugin(await linkOf(served.hub, query.context ?? "", query.name ?? "").poll(request.signal), set),
      )
      .post(
        "/response",
        async ({ request, set }) => {
          const answer = (new FrameReader().take(await readBody(request)) ?? {}) as Answer;
          if (served.hub.windows.all.some((window) => window.answer(answer))) return respondToPlugin("{}", set);
          throw new Failure(
            "not_found",
            `No call is waiting under the id "${answer.id}".`,
            "Answer each command once.",
          );
        },
        RAW_BODY,
      ),
  );
}

/** Such a plugin gives only its PlaceId, with no hello. It keeps no record of its calls, so none is sent twice. */
function linkOf({ plugins }: Hub, placeId: string, placeName: string): PollLink {
  if (!/^\d{1,20}$/.test(placeId)) {
    throw new Failure("invalid_argument", "context must be a PlaceId.", "Poll /request?context=PLACE_ID.");
  }
  const window = `place-${placeId}`;
  const state = { placeId, placeName, formerPlaces: [], mode: "edit" as const, targets: ["edit"] };
  const hello = {
    window,
    load: crypto.randomUUID(),
    attempt: 1,
    protocol: PROTOCOL,
    version: "unknown",
    state,
    held: [],
  };
  return plugins.polls.get(window) ?? plugins.openPoll(window, hello, undefined);
}

/** `POST /proxy`: any tool by name, routed by PlaceId, through the same checks as its own route. */
async function serveProxy(hub: Hub, request: Request): Promise<Response> {
  const body = validateInput({ input: ProxyRequest }, parseArguments(await readBody(request)));
  const { id, context, tool, params = {} } = body as typeof ProxyRequest.static;
  const caller = readCaller(request);
  if (context && caller.placeId !== undefined && caller.placeId !== context) {
    throw new Failure(
      "wrong_place",
      `You are pinned to PlaceId ${caller.placeId}, not ${context}.`,
      "Leave out context.",
    );
  }
  if (context) caller.placeId = checkedPlaceId(context);
  const key = id ?? request.headers.get(CALL_ID_HEADER);
  const outcome = await submit(hub, operationNamed(tool), params, caller, key, request);
  const answer = JSON.parse(outcome.json);
  return Response.json(outcome.error ? { id, ...answer } : { id, result: answer }, { status: statusOf(outcome) });
}
