import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import type { Failure } from "../contract/errors.ts";
import { fitJson, fitLines } from "../contract/fit.ts";
import { DEFAULT_REPLY_CHARACTERS, type Operation } from "../contract/operation.ts";
import type { Schema } from "../contract/validate.ts";
import { inDeclaredOrder } from "./order.ts";

const TAGS: Record<string, string> = { compile_error: "[COMPILE ERROR]", runtime_error: "[UNEXPECTED ERROR]" };
const LONGEST_ERROR = 8_000;

/** A picture travels beside the text, which keeps only its size. */
function withoutPicture(output: unknown): [rest: unknown, pictures: CallToolResult["content"]] {
  const { image } = output as { image?: { base64: string } };
  if (!image) return [output, []];
  const { base64, ...size } = image;
  return [{ ...(output as object), image: size }, [{ type: "image", data: base64, mimeType: "image/png" }]];
}

export function successReply(operation: Operation, output: unknown): CallToolResult {
  const [rest, pictures] = withoutPicture(output);
  return { content: [{ type: "text", text: rendered(operation, rest, 0) }, ...pictures] };
}

export function failureReply(operation: Operation | undefined, failure: Failure): CallToolResult {
  const { code, message, hint, callId, partial } = failure;
  const cause = fitLines(`${TAGS[code] ?? `Error (${code}):`} ${message}`, LONGEST_ERROR, "");
  const error = [cause, fitLines(hint, LONGEST_ERROR, ""), callId && `callId: ${callId}`].filter(Boolean).join("\n");
  const [rest, pictures] = withoutPicture(partial ?? {});
  const before = operation && partial ? `${rendered(operation, rest, error.length + 1, message)}\n` : "";
  return { isError: true, content: [{ type: "text", text: before + error }, ...pictures] };
}

function rendered(operation: Operation, output: unknown, reserved: number, statedBelow?: string): string {
  const room = (operation.replyCharacters ?? DEFAULT_REPLY_CHARACTERS) - reserved;
  const more = operation.more ?? "Ask for less, or use the REST API, which does not cut replies.";
  const whole = textOf(operation, output, room, statedBelow);
  if (whole.length <= room) return whole;
  // A cursor leads past the whole page, so after a cut it would skip items.
  const kept = operation.keepEnd ? output : { ...(output as object), cursor: undefined, nextPageToken: undefined };
  if (!operation.render) return fitJson(inDeclaredOrder(kept, operation.output as Schema), room, more);
  return fitLines(textOf(operation, kept, room, statedBelow), room, more, operation.keepEnd);
}

function textOf(operation: Operation, output: unknown, room: number, statedBelow?: string): string {
  try {
    if (operation.render) return operation.render(output, room, statedBelow);
  } catch {
    // The call has run. An answer of an unexpected shape must not turn that into a failure.
  }
  return JSON.stringify(inDeclaredOrder(output, operation.output as Schema));
}
