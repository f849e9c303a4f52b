import { isAbsolute } from "node:path";
import { withStoredCredentials } from "../config/credentials.ts";
import { AFTER_HEADER, CALL_ID_HEADER, type Caller, callerFromHeaders } from "../contract/caller.ts";
import { Failure } from "../contract/errors.ts";
import { parseArguments, userText } from "../contract/json.ts";
import { type Operation, takesQuery } from "../contract/operation.ts";
import { type Schema, validateInput } from "../contract/validate.ts";
import type { Outcome } from "../hub/calls/outcome.ts";
import type { Hub } from "../hub/hub.ts";
import { type Reply, readBody, respond } from "./http.ts";

/** Serves one declared route. */
export async function serveOperation(
  hub: Hub,
  operation: Operation,
  request: Request,
  set: Reply,
  params?: object,
): Promise<string | Response> {
  const key = request.headers.get(CALL_ID_HEADER);
  const after = request.headers.get(AFTER_HEADER);
  if (after !== null && after !== key) {
    if (key !== null) hub.arrivals.noteArrived(key);
    await hub.arrivals.after(after);
  } else if (key !== null && operation.effect !== "read") hub.arrivals.noteArrived(key);
  let outcome: Outcome;
  try {
    outcome = await submit(
      hub,
      operation,
      await readArguments(operation, request, params),
      readCaller(request),
      key,
      request,
    );
  } finally {
    if (key !== null && (after !== null || operation.effect !== "read")) hub.arrivals.notePlaced(key);
  }
  if (!operation.picture || outcome.error || request.headers.get("accept")?.includes("application/json")) {
    return respond(outcome, set);
  }
  const { image } = outcome.output as { image: { base64: string } };
  return new Response(Buffer.from(image.base64, "base64"), { headers: { "content-type": "image/png" } });
}

export function submit(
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
  if (operation.needs?.includes("credentials")) caller = withStoredCredentials(caller, hub.home);
  return hub.calls.submit({ operation, input: validateInput(operation, given), caller, key: key ?? undefined, signal });
}

async function readArguments(operation: Operation, request: Request, params: object | undefined): Promise<unknown> {
  if (takesQuery(operation) && Number(request.headers.get("content-length")) > 0) {
    const message = `${operation.method} ${operation.path} takes no body.`;
    throw new Failure("invalid_argument", message, "Give its arguments as query parameters.");
  }
  const given = takesQuery(operation) ? {} : parseArguments(await readBody(request));
  const hasFields = operation.path.includes(":") || request.url.includes("?");
  if (!hasFields || !(given instanceof Object) || Array.isArray(given)) return given;
  const url = new URL(request.url);
  return { ...queryFields(operation, url), ...given, ...withSlashes(params, url) };
}

/** Elysia leaves an encoded slash in a parameter encoded, and a call's id may hold one. */
function withSlashes(params: object = {}, { pathname }: URL): object {
  if (!/%2F/i.test(pathname)) return params;
  return Object.fromEntries(Object.entries(params).map(([name, value]) => [name, value.replace(/%2F/gi, "/")]));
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

export function readCaller(request: Request): Caller {
  const caller = callerFromHeaders(request.headers);
  if (caller.placeId !== undefined) caller.placeId = checkedPlaceId(caller.placeId);
  if (caller.project !== undefined && !isAbsolute(caller.project)) {
    throw new Failure("invalid_argument", `x-rbx-project is "${caller.project}".`, "Give an absolute path.");
  }
  return caller;
}

export function checkedPlaceId(typed: string): string {
  if (/^\d+$/.test(typed)) return BigInt(typed).toString();
  const hint = "Set RBX_PLACE_ID to the digits that print(game.PlaceId) shows, or 0 for an unpublished place.";
  throw new Failure("invalid_argument", `The pinned PlaceId "${typed}" is not a number.`, hint);
}
