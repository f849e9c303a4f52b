import { setTimeout as sleep } from "node:timers/promises";
import type { Caller } from "../../contract/caller.ts";
import type { robloxLogin, robloxLogout } from "../../contract/cloud.ts";
import { Failure, messageOf } from "../../contract/errors.ts";
import type { InputOf, OutputOf } from "../../contract/operation.ts";
import type { HubCall } from "../../hub/calls/context.ts";
import { cloudAddress } from "../../open-cloud/login/address.ts";
import { callbackPort, listenForCallback, redirectUri } from "../../open-cloud/login/callback.ts";
import { appOf, currentLogin } from "../../open-cloud/login/credentials.ts";
import { GrantEnded, OAuthApp } from "../../open-cloud/login/oauth-app.ts";
import { changeTokens, deleteTokens, readTokens, saveTokens, type Tokens } from "../../open-cloud/login/tokens.ts";
import { openInBrowser } from "../../system/browser.ts";

const LINK_MILLISECONDS = 10 * 60_000;

type LoginResult = OutputOf<typeof robloxLogin>;

/** A login that waits for the browser. It outlives the call that began it, since people take longer than clients wait. */
interface Attempt {
  app: string;
  url: string;
  outcome: Promise<Tokens | Failure>;
  browserOpened?: boolean;
  end(outcome: Tokens | Failure): void;
}

/** Kept after it fails, until a call has reported that. */
let attempt: Attempt | undefined;

export async function logIn(input: InputOf<typeof robloxLogin>, call: HubCall): Promise<LoginResult> {
  const { caller, home } = call;
  // It may finish while this call waits for its turn, and is then still the one to report.
  const earlier = attempt;
  const existing = await confirmedLogin(home, caller);
  if (existing) return loggedIn(existing, caller);

  const current = await changeTokens(() => attemptFor(home, caller, attempt ?? earlier));
  const { url } = current;
  if (input.openBrowser !== false && !current.browserOpened) {
    current.browserOpened = true;
    try {
      await openInBrowser(url);
    } catch (thrown) {
      return { status: "waiting", url, note: `No browser opened (${messageOf(thrown)}). Give the user the url.` };
    }
  }
  call.progress(`Waiting for the user at ${url}`);
  const patience = input.waitSeconds * 1000;
  const timeUp = sleep(patience, undefined, { signal: call.signal, ref: false }).catch(() => undefined);
  const outcome = await Promise.race([current.outcome, timeUp]);
  if (!outcome) return { status: "waiting", url, note: "Not logged in yet. Give the user the url, then call again." };
  if (attempt === current) attempt = undefined;
  if (outcome instanceof Failure) throw outcome;
  return { ...loggedIn(outcome, caller), url };
}

function loggedIn({ user_id, username }: Tokens, caller: Caller): LoginResult {
  const note = caller.apiKey ? "ROBLOX_API_KEY is set, and is used in place of this login." : undefined;
  return { status: "logged_in", userId: user_id, username, note };
}

function intactTokens(home: string): Tokens | undefined {
  try {
    return readTokens(home);
  } catch (thrown) {
    if (thrown instanceof Failure) return undefined;
    throw thrown;
  }
}

/** The stored login, if Roblox still honours it. Only a refresh shows that the app was not revoked. */
async function confirmedLogin(home: string, caller: Caller): Promise<Tokens | undefined> {
  const stored = intactTokens(home);
  if (stored?.address !== cloudAddress(caller)) return undefined;
  if ((caller.oauthClientId ?? stored.client_id) !== stored.client_id) return undefined;
  try {
    return await currentLogin(home, caller, stored.access_token);
  } catch (thrown) {
    if (thrown instanceof GrantEnded) return undefined;
    throw thrown;
  }
}

async function attemptFor(home: string, caller: Caller, latest: Attempt | undefined): Promise<Attempt> {
  const { oauthClientId, oauthClientSecret } = caller;
  const port = callbackPort(process.env);
  if (!oauthClientId) {
    throw new Failure(
      "login_required",
      "ROBLOX_OAUTH_CLIENT_ID is not set.",
      `Create an OAuth app at https://create.roblox.com/dashboard/credentials with the redirect URI ${redirectUri(port)}, ` +
        "set ROBLOX_OAUTH_CLIENT_ID and ROBLOX_OAUTH_CLIENT_SECRET, and restart the MCP client. Or set ROBLOX_API_KEY, " +
        "which needs no login.",
    );
  }
  const address = cloudAddress(caller);
  const app = JSON.stringify([address, oauthClientId, oauthClientSecret]);
  if (latest?.app === app) return latest;
  abandonAttempt("A login with another app took its place.");

  const { url, state, finish } = await new OAuthApp(address, oauthClientId, oauthClientSecret).authorize(
    redirectUri(port),
  );
  const stopListening = listenForCallback(port, state, (callback) =>
    changeTokens(async () => {
      try {
        if (attempt !== started) return "This login was cancelled.";
        const tokens = await finish(callback);
        await saveTokens(home, tokens);
        attempt = undefined;
        started.end(tokens);
        return "Logged in to Roblox. You can close this tab.";
      } catch (thrown) {
        const failure = Failure.from(thrown);
        started.end(failure);
        return `${failure.message}\n${failure.hint}`;
      }
    }),
  );
  const expiry = setTimeout(() => attempt === started && abandonAttempt("Its link expired."), LINK_MILLISECONDS);
  const { promise, resolve } = Promise.withResolvers<Tokens | Failure>();
  const started: Attempt = {
    app,
    url,
    outcome: promise,
    end(outcome) {
      clearTimeout(expiry);
      stopListening();
      resolve(outcome);
    },
  };
  attempt = started;
  return started;
}

function abandonAttempt(reason: string): void {
  attempt?.end(new Failure("cancelled", `The login did not finish. ${reason}`, "Call roblox_login again."));
  attempt = undefined;
}

export function logOut(home: string, caller: Caller): Promise<OutputOf<typeof robloxLogout>> {
  return changeTokens(async () => {
    abandonAttempt("roblox_logout was called.");
    const tokens = intactTokens(home);
    deleteTokens(home);
    if (!tokens) return { wasLoggedIn: false, revoked: false };
    try {
      await appOf(tokens, caller).revoke(tokens);
    } catch (thrown) {
      throw new Failure(
        "upstream",
        `The stored tokens are deleted, but not revoked. ${messageOf(thrown)}`,
        "Remove the app's authorization in your Roblox account's settings.",
        { wasLoggedIn: true, revoked: false },
      );
    }
    return { wasLoggedIn: true, revoked: true };
  });
}
