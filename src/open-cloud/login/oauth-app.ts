import * as oauth from "oauth4webapi";
import { Failure, messageOf } from "../../contract/errors.ts";
import { redact } from "./redact.ts";
import type { Tokens } from "./tokens.ts";

const SCOPES = "openid profile asset:read asset:write user.inventory-item:read";
/** Patient, since giving up on an answer loses the single-use token in it. */
const REQUEST_MILLISECONDS = 45_000;
const ACCESS_TOKEN_SECONDS = 900;

/** The server says that the grant is over: expired, revoked or used already. */
export class GrantEnded extends Failure {}

export interface Authorization {
  url: string;
  state: string;
  /** Trades the browser's callback for tokens. */
  finish(callback: URL): Promise<Tokens>;
}

/** A user's OAuth app at one Open Cloud address. Without a secret it is a public client. */
export class OAuthApp {
  private readonly server: oauth.AuthorizationServer;
  private readonly client: oauth.Client;
  private readonly proof: oauth.ClientAuth;

  constructor(
    private readonly address: string,
    clientId: string,
    private readonly secret: string | undefined,
  ) {
    // Fixed rather than discovered, so that no answer can direct a token elsewhere.
    this.server = {
      issuer: `${address}/oauth/`,
      token_endpoint: `${address}/oauth/v1/token`,
      revocation_endpoint: `${address}/oauth/v1/token/revoke`,
      id_token_signing_alg_values_supported: ["ES256", "RS256"],
    };
    // The id token comes straight from Roblox, so its times prove nothing more, and this machine's clock may be wrong.
    this.client = { client_id: clientId, [oauth.clockTolerance]: Number.MAX_SAFE_INTEGER };
    this.proof = secret ? oauth.ClientSecretPost(secret) : oauth.None();
  }

  async authorize(redirectUri: string): Promise<Authorization> {
    const { server, client, proof } = this;
    const verifier = oauth.generateRandomCodeVerifier();
    const state = oauth.generateRandomState();
    const query = new URLSearchParams({
      client_id: client.client_id,
      redirect_uri: redirectUri,
      response_type: "code",
      scope: SCOPES,
      state,
      code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
    });
    const finish = (callback: URL): Promise<Tokens> =>
      this.attempt("login", [verifier, callback.searchParams.get("code") ?? undefined], async (options) => {
        const code = oauth.validateAuthResponse(server, client, callback, state);
        const response = await oauth.authorizationCodeGrantRequest(
          server,
          client,
          proof,
          code,
          redirectUri,
          verifier,
          options,
        );
        const granted = await oauth.processAuthorizationCodeResponse(server, client, response, {
          requireIdToken: true,
        });
        const claims = oauth.getValidatedIdTokenClaims(granted);
        const userId = Number(claims?.sub);
        if (!granted.refresh_token || !Number.isInteger(userId))
          throw new Error("no refresh token or user id came back");
        return {
          address: this.address,
          client_id: client.client_id,
          user_id: userId,
          username: claims?.preferred_username?.toString(),
          refresh_token: granted.refresh_token,
          ...accessOf(granted),
        };
      });
    return { url: `${this.address}/oauth/v1/authorize?${query}`, state, finish };
  }

  refresh(old: Tokens): Promise<Tokens> {
    const { server, client, proof } = this;
    return this.attempt("token refresh", [old.refresh_token], async (options) => {
      const response = await oauth.refreshTokenGrantRequest(server, client, proof, old.refresh_token, options);
      // The old token is spent by now, so the new one is taken whatever else is wrong with the answer.
      const body = (await response
        .clone()
        .json()
        .catch(() => undefined)) as oauth.TokenEndpointResponse | undefined;
      const isGrant = response.ok && typeof body?.access_token === "string";
      const granted = isGrant ? body : await oauth.processRefreshTokenResponse(server, client, response);
      return { ...old, refresh_token: granted.refresh_token ?? old.refresh_token, ...accessOf(granted) };
    });
  }

  revoke({ refresh_token }: Tokens): Promise<void> {
    return this.attempt("revocation", [refresh_token], async (options) => {
      const response = await oauth.revocationRequest(this.server, this.client, this.proof, refresh_token, options);
      if (!response.ok) await oauth.processRevocationResponse(response);
    });
  }

  private async attempt<Result>(
    what: string,
    secrets: (string | undefined)[],
    request: (options: oauth.TokenEndpointRequestOptions) => Promise<Result>,
  ): Promise<Result> {
    try {
      return await request({
        signal: AbortSignal.timeout(REQUEST_MILLISECONDS),
        [oauth.allowInsecureRequests]: this.address.startsWith("http:"),
      });
    } catch (thrown) {
      const { error, reason } = refusalOf(thrown);
      const message = redact(`The ${what} at ${this.address} failed: ${reason}`, [this.secret, ...secrets]);
      if (error === "invalid_grant") throw new GrantEnded("login_required", message, "Call roblox_login.");
      if (!error) throw new Failure("upstream", message, "Check the connection, and try again.");
      throw new Failure(
        "login_required",
        message,
        error === "access_denied"
          ? "Call roblox_login again, and authorize the app."
          : `Check ROBLOX_OAUTH_CLIENT_ID and ROBLOX_OAUTH_CLIENT_SECRET, and that the app has the scopes ${SCOPES}.`,
      );
    }
  }
}

function accessOf(granted: oauth.TokenEndpointResponse): Pick<Tokens, "access_token" | "expires_at"> {
  const expiry = Date.now() + (Number(granted.expires_in) || ACCESS_TOKEN_SECONDS) * 1000;
  return { access_token: granted.access_token, expires_at: new Date(expiry).toISOString() };
}

function refusalOf(thrown: unknown): { error?: string; reason: string } {
  if (thrown instanceof oauth.ResponseBodyError || thrown instanceof oauth.AuthorizationResponseError) {
    return { error: thrown.error, reason: [thrown.error, thrown.error_description].filter(Boolean).join(", ") };
  }
  if (thrown instanceof oauth.WWWAuthenticateChallengeError) {
    return { error: "invalid_client", reason: "the app's credentials were refused" };
  }
  return { reason: messageOf(thrown) };
}
