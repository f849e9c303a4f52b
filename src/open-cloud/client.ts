import type { Caller } from "../contract/caller.ts";
import { Failure, messageOf } from "../contract/errors.ts";
import { PRODUCT, VERSION } from "../contract/version.ts";
import { type Clock, systemClock } from "./clock.ts";
import { backOffMilliseconds, CloudError, noAnswer, parseJson, reasonIn, refusal, unexpected } from "./errors.ts";
import { cloudAddress } from "./login/address.ts";
import { currentLogin } from "./login/credentials.ts";
import { redact } from "./login/redact.ts";

const REQUEST_MILLISECONDS = 15_000;
const MOST_READ_ATTEMPTS = 3;
/** Roblox's quotas are by the minute. */
const LONGEST_READ_PAUSES_MILLISECONDS = 61_000;

export interface CloudRequest {
  method?: "POST" | "PATCH";
  query?: Record<string, string | number | undefined>;
  body?: FormData | Blob;
  /** Sends no credentials. */
  anonymous?: boolean;
  timeoutMilliseconds?: number;
}

/** Open Cloud, at one caller's address and with that caller's API key or else the stored login. */
export class OpenCloud {
  readonly address: string;
  private readonly caller: Caller;

  constructor(
    private readonly call: { home: string; caller: Caller; signal: AbortSignal },
    private readonly clock: Clock = systemClock,
  ) {
    this.caller = call.caller;
    this.address = cloudAddress(call.caller);
  }

  /** The key or access token to send. Throws when there is none. */
  async credential(stale?: string): Promise<string> {
    const { apiKey } = this.caller;
    if (!apiKey) return (await currentLogin(this.call.home, this.caller, stale)).access_token;
    if (/^[!-~]+$/.test(apiKey)) return apiKey;
    throw new Failure(
      "login_required",
      "ROBLOX_API_KEY holds a space, a line break or a character outside ASCII.",
      "Copy the key again, as one line.",
    );
  }

  async userId(): Promise<number> {
    const { apiKey } = this.caller;
    if (!apiKey) return (await currentLogin(this.call.home, this.caller)).user_id;
    const body = new Blob([JSON.stringify({ apiKey })], { type: "application/json" });
    const key = await this.read<{ authorizedUserId?: number | string }>("/api-keys/v1/introspect", {
      method: "POST",
      body,
      anonymous: true,
    });
    if (!key.authorizedUserId) throw unexpected("the API key's description names no user");
    return Number(key.authorizedUserId);
  }

  /** A request that changes nothing, so it is repeated after a temporary failure. */
  async read<Answer>(path: string, request: CloudRequest = {}): Promise<Answer> {
    for (let attempts = 1, paused = 0; ; attempts++) {
      try {
        return await this.once<Answer>(path, request);
      } catch (thrown) {
        if (!(thrown instanceof CloudError && thrown.traits.temporary) || attempts === MOST_READ_ATTEMPTS) throw thrown;
        const pause = backOffMilliseconds(thrown, attempts);
        paused += pause;
        if (paused > LONGEST_READ_PAUSES_MILLISECONDS) throw thrown;
        await this.clock.sleep(pause, this.call.signal);
        if (this.call.signal.aborted) throw thrown;
      }
    }
  }

  /** A request that Roblox acts on at most once: it is repeated only if the access token was refused. */
  async once<Answer>(path: string, request: CloudRequest = {}): Promise<Answer> {
    if (request.anonymous) return this.exchange(path, request);
    const credential = await this.credential();
    try {
      return await this.exchange(path, request, credential);
    } catch (thrown) {
      if (this.caller.apiKey || !(thrown instanceof CloudError) || thrown.code !== "login_required") throw thrown;
      return this.exchange(path, request, await this.credential(credential));
    }
  }

  private async exchange<Answer>(path: string, request: CloudRequest, credential?: string): Promise<Answer> {
    const { method, body, query = {}, timeoutMilliseconds = REQUEST_MILLISECONDS } = request;
    const url = new URL(this.address + path);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined && value !== "") url.searchParams.set(name, String(value));
    }
    const headers = new Headers({ accept: "application/json", "user-agent": `${PRODUCT}/${VERSION}` });
    if (credential && this.caller.apiKey) headers.set("x-api-key", credential);
    else if (credential) headers.set("authorization", `Bearer ${credential}`);
    const secrets = [credential, this.caller.apiKey];

    let response: Response;
    let text: string;
    try {
      response = await fetch(url, {
        method,
        headers,
        body,
        // A redirect would carry the key to another address.
        redirect: "manual",
        // On a reused connection that breaks, the HTTP client may send the request again by itself.
        keepalive: method === undefined,
        signal: AbortSignal.timeout(timeoutMilliseconds),
      });
      text = await response.text();
    } catch (thrown) {
      throw noAnswer(this.address, redact(messageOf(thrown), secrets), (thrown as { code?: unknown }).code);
    }
    const { ok, status } = response;
    const answer = text.trim() === "" ? {} : parseJson(text);
    if (ok && typeof answer === "object" && answer !== null && !Array.isArray(answer)) return answer as Answer;
    const said = redact(text, secrets);
    throw ok ? unexpected(said) : refusal(`Roblox answered ${status}`, reasonIn(said), status, response.headers);
  }
}
