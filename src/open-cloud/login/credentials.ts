import type { Caller } from "../../contract/caller.ts";
import { Failure } from "../../contract/errors.ts";
import { cloudAddress } from "./address.ts";
import { GrantEnded, OAuthApp } from "./oauth-app.ts";
import { changeTokens, deleteTokens, flushTokens, readTokens, saveTokens, type Tokens } from "./tokens.ts";

const REFRESH_AHEAD_MILLISECONDS = 60_000;

/** The app that the stored login belongs to. Its secret is never stored, so it comes from the caller. */
export function appOf(tokens: Tokens, caller: Caller): OAuthApp {
  const isSameApp = (caller.oauthClientId ?? tokens.client_id) === tokens.client_id;
  const isSameServer = cloudAddress(caller) === tokens.address;
  return new OAuthApp(
    tokens.address,
    tokens.client_id,
    isSameApp && isSameServer ? caller.oauthClientSecret : undefined,
  );
}

function storedLogin(home: string, caller: Caller): Tokens {
  const tokens = readTokens(home);
  const address = cloudAddress(caller);
  if (tokens?.address === address) return tokens;
  throw new Failure(
    "login_required",
    tokens ? `The stored login is for ${tokens.address}, not ${address}.` : "Nobody is logged in to Roblox.",
    "Call roblox_login, or set ROBLOX_API_KEY.",
  );
}

/** The stored login with a usable access token. `stale` is one that must not be used again. */
export async function currentLogin(home: string, caller: Caller, stale?: string): Promise<Tokens> {
  await flushTokens(home);
  const seen = storedLogin(home, caller);
  const isFresh = Date.parse(seen.expires_at) - Date.now() > REFRESH_AHEAD_MILLISECONDS;
  if (isFresh && seen.access_token !== stale) return seen;
  return changeTokens(async () => {
    const tokens = storedLogin(home, caller);
    if (tokens.access_token !== seen.access_token) return tokens;
    try {
      const refreshed = await appOf(tokens, caller).refresh(tokens);
      await saveTokens(home, refreshed);
      return refreshed;
    } catch (thrown) {
      if (thrown instanceof GrantEnded) deleteTokens(home);
      throw thrown;
    }
  });
}
