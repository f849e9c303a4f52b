import { isAbsolute } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { AFTER_HEADER, CALL_ID_HEADER, type Caller, callerFromHeaders } from "../contract/caller.ts";
import { Failure } from "../contract/errors.ts";
import { operationNamed } from "../contract/index.ts";
import { parseArguments, userText } from "../contract/json.ts";
import { type Operation, takesQuery } from "../contract/operation.ts";
import { type Schema, validateInput } from "../contract/validate.ts";
import { ProxyRequest } from "../contract/windows.ts";
import type { Hub } from "../hub/hub.ts";
import { type Outcome, statusOf } from "../hub/outcome.ts";
import { readBody, respond } from "./http.ts";

/** Serves one declared route. */
export async function serveOperation(hub: Hub, operation: Operation, request: Request): Promise<Response> {
  const key = request.headers.get(CALL_ID_HEADER);
  const after = request.headers.get(AFTER_HEADER);
  if (after !== null && after !== key) {
    if (key !== null) hub.arrivals.noteArrived(key);
    await hub.arrivals.after(after);
  } else if (key !== null && operation.effect !== "read") hub.arrivals.noteArrived(key);
  let outcome: Outcome;
  try {
    outcome = await submit(hub, operation, await readArguments(operation, request), readCaller(request), key, request);
  } finally {
    if (key !== null && (after !== null || operation.effect !== "read")) hub.arrivals.notePlaced(key);
  }
  if (!operation.picture || outcome.error || request.headers.get("accept")?.includes("application/json")) {
    return respond(outcome);
  }
  const { image } = outcome.output as { image: { base64: string } };
  return new Response(Buffer.from(image.base64, "base64"), { headers: { "content-type": "image/png" } });
}

/** `POST /proxy`: any tool by name, routed by PlaceId, through the same checks as its own route. */
export async function serveProxy(hub: Hub, request: Request): Promise<Response> {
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

function submit(
  hub: Hub,
  operation: Operation,
  given: unknown,
  caller: Caller,
  key: string | null,
  { signal }: Request,
): Promise<Outcome> {
  if (key !== null && !/^[\x21-\x7e]{1,200}$/.test(key)) {
    const hint = "Use 1 to 200 printable ASCII characters with no spaces, such as a UUID.";
    throw new Failure("invalid_argument", "The idempotency key is not usable.", hint);
  }
  return hub.calls.submit({ operation, input: validateInput(operation, given), caller, key: key ?? undefined, signal });
}

async function readArguments(operation: Operation, request: Request): Promise<unknown> {
  if (takesQuery(operation) && Number(request.headers.get("content-length")) > 0) {
    const message = `${operation.method} ${operation.path} takes no body.`;
    throw new Failure("invalid_argument", message, "Give its arguments as query parameters.");
  }
  const given = takesQuery(operation) ? {} : parseArguments(await readBody(request));
  const hasFields = operation.path.includes(":") || request.url.includes("?");
  if (!hasFields || !(given instanceof Object) || Array.isArray(given)) return given;
  const url = new URL(request.url);
  return { ...queryFields(operation, url), ...given, ...pathFields(operation, url) };
}

function pathFields({ path }: Operation, { pathname }: URL): Record<string, string> {
  const given = pathname.split("/");
  return Object.fromEntries(
    path.split("/").flatMap((part, index) => (part[0] === ":" ? [[part.slice(1), percentDecode(given[index])]] : [])),
  );
}

function queryFields({ input }: Operation, { searchParams: query, search }: URL): Record<string, unknown> {
  if (search.includes("%")) userText(bytesIn(search));
  return Object.fromEntries(
    [...query.keys()].map((name) => {
      const values = query.getAll(name);
      const schema = input.properties[name] as Schema | undefined;
      // `position=1,2,3` is how OpenAPI clients and people write a list of numbers.
      if (schema?.items?.type === "number" && values.length === 1 && values[0][0] !== "[") {
        return [name, values[0].split(",")];
      }
      return [name, values.length === 1 ? values[0] : values];
    }),
  );
}

function bytesIn(encoded: string): Buffer {
  return Buffer.from(
    encoded.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
    "latin1",
  );
}

function readCaller(request: Request): Caller {
  const caller = callerFromHeaders(request.headers);
  if (caller.placeId !== undefined) caller.placeId = checkedPlaceId(caller.placeId);
  if (caller.project !== undefined && !isAbsolute(caller.project)) {
    throw new Failure("invalid_argument", `x-rbx-project is "${caller.project}".`, "Give an absolute path.");
  }
  return caller;
}

function checkedPlaceId(typed: string): string {
  if (/^\d+$/.test(typed)) return BigInt(typed).toString();
  const hint = "Set RBX_PLACE_ID to the digits that print(game.PlaceId) shows, or 0 for an unpublished place.";
  throw new Failure("invalid_argument", `The pinned PlaceId "${typed}" is not a number.`, hint);
}
