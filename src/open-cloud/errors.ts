import { type ErrorCode, Failure } from "../contract/errors.ts";

const LONGEST_REASON = 400;
const UNREACHED = new Set(["ConnectionRefused", "ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "FailedToOpenSocket"]);

interface Traits {
  /** Roblox may have acted on the request. */
  uncertain?: boolean;
  /** The same request may succeed later. */
  temporary?: boolean;
  /** No other request of this account will succeed either. */
  barred?: boolean;
  retryAfterSeconds?: number;
}

/** A request to Open Cloud that did not succeed. */
export class CloudError extends Failure {
  constructor(
    code: ErrorCode,
    message: string,
    hint: string,
    readonly traits: Traits = {},
  ) {
    super(code, message, hint);
  }
}

/** Roblox's own words, from any of its error shapes, or else the start of the body. */
export function reasonIn(body: string): string {
  const words = (value: unknown): string[] => {
    if (typeof value === "string") return [value];
    if (Array.isArray(value)) return value.flatMap(words);
    if (typeof value !== "object" || value === null) return [];
    const { message, title, errors, error } = value as Record<string, unknown>;
    const isByField = typeof errors === "object" && errors !== null && !Array.isArray(errors);
    const details = isByField
      ? Object.entries(errors).map(([field, said]) => `${field}: ${words(said).join(" ")}`)
      : errors;
    return words([message || error, title, details]);
  };
  const reason = words(parseJson(body)).filter(Boolean).join(" ") || body;
  return reason.replace(/\s+/g, " ").trim().slice(0, LONGEST_REASON) || "no reason given";
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** `answer` says how the refusal arrived; `status` is absent for one that ended an operation. */
export function refusal(answer: string, reason: string, status?: number, headers?: Headers): CloudError {
  const message = `${answer}: ${reason}`;
  if (/\b(user|account)\b.{0,20}\b(moderated|banned)/i.test(reason)) {
    const hint = "Roblox has moderated this account. Resolve that at roblox.com before uploading more.";
    return new CloudError("forbidden", message, hint, { barred: true });
  }
  if (status === 401) {
    return new CloudError("login_required", message, "Check ROBLOX_API_KEY, or call roblox_login.", { barred: true });
  }
  if (status === 403) {
    const hint = "Check the scopes of the key or app, and that the account may act for this creator.";
    return new CloudError("forbidden", message, hint);
  }
  if (status === 404) return new CloudError("not_found", message, "Check the id.");
  if (status === 429) {
    const retryAfterSeconds = secondsToWait(headers);
    const hint = `Try again ${retryAfterSeconds ? `in ${retryAfterSeconds} s` : "later"}.`;
    return new CloudError("rate_limited", message, hint, { temporary: true, retryAfterSeconds });
  }
  if (status !== undefined && (status < 400 || status === 408 || status >= 500)) {
    return new CloudError("upstream", message, "Try again later.", { uncertain: true, temporary: status >= 400 });
  }
  return new CloudError("failed", message, "Correct what Roblox names, and try again.");
}

/** `retry-after` is seconds or a date. Without it, `x-ratelimit-reset` says when each quota is full again. */
function secondsToWait(headers: Headers | undefined): number | undefined {
  const retryAfter = headers?.get("retry-after") ?? "";
  const untilDate = (Date.parse(retryAfter) - Date.parse(headers?.get("date") ?? "")) / 1000;
  const resets = (headers?.get("x-ratelimit-reset") ?? "").split(",").map(Number.parseFloat);
  return [Number(retryAfter), untilDate, Math.max(...resets)].find((seconds) => seconds > 0);
}

export function unexpected(body: string): CloudError {
  return new CloudError("upstream", `Roblox sent an unexpected answer: ${reasonIn(body)}`, "Try again later.", {
    uncertain: true,
    temporary: true,
  });
}

export function noAnswer(address: string, reason: string, code: unknown): CloudError {
  return new CloudError("upstream", `No answer from ${address}: ${reason}`, "Check the connection, and try again.", {
    uncertain: !UNREACHED.has(String(code)),
    temporary: true,
  });
}

/** How long to wait after `failures` in a row. */
export function backOffMilliseconds({ traits }: CloudError, failures: number): number {
  return Math.max(traits.retryAfterSeconds ?? Math.min(2 ** (failures - 1), 8), 1) * 1000;
}
