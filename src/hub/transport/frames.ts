import { Failure } from "../../contract/errors.ts";
import { LIMITS } from "../../contract/limits.ts";
import {
  FRAME_CHARACTERS,
  LAST_FRAME,
  MARKER_KEY,
  MORE_FRAMES,
  type ToHub,
  type ToPlugin,
} from "../../contract/wire.ts";

const NULL = { [MARKER_KEY]: "null" };

export function toFrames(message: ToPlugin): string[] {
  let text = JSON.stringify(message);
  if (/[:,[]null[,\]}]/.test(text)) text = JSON.stringify(message, (_, value) => (value === null ? NULL : value));
  if (text.length <= FRAME_CHARACTERS) return [text];
  const frames: string[] = [];
  for (let start = 0; start < text.length; ) {
    let end = start + FRAME_CHARACTERS;
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    frames.push((end < text.length ? MORE_FRAMES : LAST_FRAME) + text.slice(start, end));
    start = end;
  }
  return frames;
}

/** Elysia parses a WebSocket frame that is JSON before we see it. */
export type Frame = string | object;

/** Joins one connection's frames into messages. */
export class FrameReader {
  private pieces: string[] = [];
  private length = 0;

  take(frame: Frame): ToHub | undefined {
    if (typeof frame !== "string") return checked(unmarked(frame));
    if (frame[0] !== MORE_FRAMES && frame[0] !== LAST_FRAME) return parse(frame);
    this.length += frame.length - 1;
    if (this.length > LIMITS.replyBytes) {
      throw new Failure("too_large", `A reply is over ${LIMITS.replyBytes} bytes.`, "Ask for less at a time.");
    }
    this.pieces.push(frame.slice(1));
    if (frame[0] === MORE_FRAMES) return undefined;
    const text = this.pieces.join("");
    this.pieces = [];
    this.length = 0;
    return parse(text);
  }
}

function parse(text: string): ToHub {
  let message: unknown;
  try {
    message = JSON.parse(text);
  } catch {}
  return checked(text.includes(`"${MARKER_KEY}"`) ? unmarked(message) : message);
}

function checked(message: unknown): ToHub {
  if (typeof message === "object" && message !== null) return message;
  throw new Failure("invalid_json", "The message is not a JSON object.", "Send {id, result, error}.");
}

function unmarked(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const fields = value as Record<string, unknown>;
  if (fields[MARKER_KEY] === "null") return null;
  if (fields[MARKER_KEY] === "object") return {};
  for (const key of Object.keys(fields)) if (typeof fields[key] === "object") fields[key] = unmarked(fields[key]);
  return fields;
}
