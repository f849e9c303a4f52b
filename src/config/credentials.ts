import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Caller } from "../contract/caller.ts";
import { Failure } from "../contract/errors.ts";
import { jsonIn } from "../contract/json.ts";

export const SECRET_FIELDS = ["apiKey", "oauthClientId", "oauthClientSecret"] as const;
const FIELDS = [...SECRET_FIELDS, "apiBaseUrl"] as const;
const ROBLOX = "https://apis.roblox.com";
const FORMAT = 1;

/** `apiBaseUrl` is the address that they are for, where that is not Roblox's. */
export type Credentials = Pick<Caller, (typeof FIELDS)[number]>;

export const credentialsPath = (home: string): string => join(home, "credentials.json");
export const credentialsText = (credentials: Credentials): string =>
  `${JSON.stringify({ version: FORMAT, ...credentials }, ["version", ...FIELDS], 2)}\n`;
export const addressOf = ({ apiBaseUrl = ROBLOX }: Credentials): string => apiBaseUrl.replace(/\/+$/, "");

export function readCredentials(home: string): Credentials {
  const path = credentialsPath(home);
  if (!existsSync(path)) return {};
  try {
    const { version, ...stored } = jsonIn(readFileSync(path)) as Record<string, unknown>;
    const entries = FIELDS.filter((name) => name in stored).map((name) => [name, stored[name]]);
    if (version === FORMAT && entries.every(([, value]) => typeof value === "string"))
      return Object.fromEntries(entries);
  } catch {
    // The parser's message may quote a secret.
  }
  const hint = "Run `rbx-studio-mcp credentials clear`, then `credentials set`.";
  throw new Failure("invalid_file", `${path} is damaged, or is from a newer version.`, hint);
}

/** A caller's own credentials win, and the stored ones go only to the address that they were stored for. */
export function withStoredCredentials(caller: Caller, home: string): Caller {
  if (caller.apiKey) return caller;
  const stored = readCredentials(home);
  if (caller.oauthClientId) {
    const isSameApp = caller.oauthClientId === stored.oauthClientId && addressOf(caller) === addressOf(stored);
    return isSameApp ? { ...caller, oauthClientSecret: caller.oauthClientSecret ?? stored.oauthClientSecret } : caller;
  }
  return caller.apiBaseUrl && addressOf(caller) !== addressOf(stored) ? caller : { ...caller, ...stored };
}
