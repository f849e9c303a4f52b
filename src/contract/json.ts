import { Failure, messageOf } from "./errors.ts";

const UTF8 = new TextDecoder("utf-8", { fatal: true });

/** Text that a user typed or sent. Bytes in another encoding are refused, since they would be stored as U+FFFD. */
export function userText(bytes: ArrayBuffer | Uint8Array): string {
  try {
    return UTF8.decode(bytes);
  } catch {
    throw new Failure("invalid_json", "The arguments are not UTF-8.", "Save or send them as UTF-8.");
  }
}

/** As `JSON.parse`, but it refuses a whole number that would be read as another. */
export function parseExactly(text: string): unknown {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_key, value, context?: { source?: string }) => {
    const digits = context?.source ?? "";
    const isWhole = Number.isFinite(value) && /^-?\d{16,}$/.test(digits);
    if (!isWhole || String(value) === digits || BigInt(value) === BigInt(digits)) return value;
    throw new Failure(
      "invalid_argument",
      `${digits.slice(0, 40)} has more digits than a JSON number holds, and would be read as ${value}.`,
      "Give a 64-bit id as digits in a string.",
    );
  });
}

/** Parses JSON that a user typed or sent. */
export function parseArguments(text: string): unknown {
  try {
    return text.trim() === "" ? {} : parseExactly(text);
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure(
      "invalid_json",
      `The arguments are not valid JSON (${messageOf(error)}).`,
      "Check the quotes, commas and backslashes, then send them again.",
    );
  }
}

/** The one way to read a JSON file. It drops a byte order mark, and throws on bytes that are not UTF-8 JSON. */
export function jsonIn(bytes: Uint8Array): unknown {
  return JSON.parse(UTF8.decode(bytes));
}
