import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Static, Type } from "@sinclair/typebox";
import { Value } from "@sinclair/typebox/value";
import pLimit from "p-limit";
import { Failure } from "../../contract/errors.ts";
import { jsonIn } from "../../contract/json.ts";
import { writeAtomically } from "../../system/files.ts";

const Tokens = Type.Object({
  /** The Open Cloud address that issued them, and the only one that they are ever sent to. */
  address: Type.String(),
  client_id: Type.String(),
  user_id: Type.Integer(),
  username: Type.Optional(Type.String()),
  access_token: Type.String(),
  refresh_token: Type.String(),
  expires_at: Type.String(),
});
export type Tokens = Static<typeof Tokens>;

export const tokensPath = (home: string): string => join(home, "oauth-tokens.json");

/** By config folder: a login that could not be written. The one on disk is spent, so this is the only copy. */
const unsaved = new Map<string, Tokens>();

export function readTokens(home: string): Tokens | undefined {
  if (unsaved.has(home)) return unsaved.get(home);
  const path = tokensPath(home);
  if (!existsSync(path)) return undefined;
  const bytes = readFileSync(path);
  try {
    return Value.Parse(["Assert"], Tokens, jsonIn(bytes)) as Tokens;
  } catch {
    // A parser's message would quote the tokens.
    throw new Failure("login_required", `${path} is damaged.`, "Call roblox_login to replace it.");
  }
}

export async function saveTokens(home: string, tokens: Tokens): Promise<void> {
  unsaved.set(home, tokens);
  await writeAtomically(tokensPath(home), `${JSON.stringify(tokens, null, 2)}\n`, 0o600);
  unsaved.delete(home);
}

/** Tries again to write a login that is only in memory. */
export async function flushTokens(home: string): Promise<void> {
  if (!unsaved.has(home)) return;
  await changeTokens(async () => unsaved.has(home) && saveTokens(home, unsaved.get(home) as Tokens)).catch(() => {});
}

export function deleteTokens(home: string): void {
  unsaved.delete(home);
  rmSync(tokensPath(home), { force: true });
}

const inTurn = pLimit(1);

/** Runs changes to the login one after another: a refresh token works once, and a logout must not be overwritten. */
export function changeTokens<Result>(change: () => Promise<Result>): Promise<Result> {
  return inTurn(change);
}
