import type { Context } from "elysia";
import { WINDOW_HEADER } from "../contract/caller.ts";
import { Failure } from "../contract/errors.ts";
import { userText } from "../contract/json.ts";
import { LIMITS } from "../contract/limits.ts";
import { type Outcome, statusOf } from "../hub/calls/outcome.ts";
import { readAtMost } from "../system/streams.ts";

/** The status and headers of the answer that is being made. */
export type Reply = Context["set"];

const JSON_TYPE = "application/json; charset=utf-8";

export function respond(outcome: Outcome, set: Reply): string {
  set.status = statusOf(outcome);
  set.headers["content-type"] = JSON_TYPE;
  if (outcome.window !== undefined) set.headers[WINDOW_HEADER] = encodeURI(outcome.window);
  return outcome.json;
}

/** A poll that ends with no frame is answered with 204. */
export function respondToPlugin(frame: string | undefined, set: Reply): string | undefined {
  if (frame === undefined) set.status = 204;
  else set.headers["content-type"] = JSON_TYPE;
  return frame;
}

export async function readBody(request: Request): Promise<string> {
  const declared = request.headers.get("content-length");
  if (Number(declared) > LIMITS.requestBytes) throw tooLarge();
  const bytes =
    declared === null ? await readAtMost(request.body, LIMITS.requestBytes, tooLarge) : await request.arrayBuffer();
  return userText(bytes);
}

function tooLarge(): Failure {
  const message = `The request is over the limit of ${LIMITS.requestBytes / 1024 / 1024} MiB.`;
  return new Failure("too_large", message, "Split the work into smaller calls, or pass a file by its path.");
}
