import { WINDOW_HEADER } from "../contract/caller.ts";
import { Failure } from "../contract/errors.ts";
import { userText } from "../contract/json.ts";
import { LIMITS } from "../contract/limits.ts";
import { readAtMost } from "../home/streams.ts";
import { failed, type Outcome, statusOf } from "../hub/outcome.ts";

export function respond(outcome: Outcome): Response {
  const headers: Record<string, string> = { "content-type": "application/json; charset=utf-8" };
  if (outcome.window !== undefined) headers[WINDOW_HEADER] = encodeURI(outcome.window);
  return new Response(outcome.json, { status: statusOf(outcome), headers });
}

export function refuse(thrown: unknown): Response {
  return respond(failed(Failure.from(thrown)));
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
