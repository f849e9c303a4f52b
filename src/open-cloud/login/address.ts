import type { Caller } from "../../contract/caller.ts";
import { Failure } from "../../contract/errors.ts";

export const ROBLOX_ADDRESS = "https://apis.roblox.com";
const LOOPBACK = /^(localhost|\[::1\]|127(\.\d+){3})$/;

/** The caller's Open Cloud address, without a trailing slash. */
export function cloudAddress({ apiBaseUrl = ROBLOX_ADDRESS }: Caller): string {
  const url = URL.parse(apiBaseUrl);
  const isPrivate = url?.protocol === "https:" || (url?.protocol === "http:" && LOOPBACK.test(url.hostname));
  if (!url || !isPrivate || url.username || url.password || url.search || url.hash) {
    // The value is not repeated, since it may hold a password.
    throw new Failure(
      "invalid_argument",
      "ROBLOX_API_BASE_URL must be an https address, or http on loopback, with no user name or query.",
      `Correct it, or unset it to use ${ROBLOX_ADDRESS}.`,
    );
  }
  return `${url.origin}${url.pathname}`.replace(/\/+$/, "");
}
