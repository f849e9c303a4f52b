import { gunzipSync } from "node:zlib";
import { Failure, messageOf } from "../../contract/errors.ts";
import { readAtMost } from "../../system/streams.ts";
import { checkedAddresses } from "./addresses.ts";

export const MOST_DOWNLOAD_BYTES = 50 * 2 ** 20;
const TIME_LIMIT_MS = 60_000;
const MOST_REDIRECTS = 5;
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];
const BY_PATH = "Download the file yourself and import it by its path.";

export interface DownloadOptions {
  /** The folder whose config.json may allow private hosts. */
  home: string;
  signal?: AbortSignal;
  timeLimitMs?: number;
}

/** Fetches a file from the public internet. Messages name only the host, since a URL's query may hold a secret. */
export async function download(typed: string, options: DownloadOptions): Promise<Uint8Array> {
  const { home, signal: cancel, timeLimitMs = TIME_LIMIT_MS } = options;
  let url = webUrl(typed);
  if (!url) {
    throw new Failure(
      "invalid_argument",
      "The url is not an http or https address.",
      "Start it with https://, or give a path.",
    );
  }
  const deadline = AbortSignal.timeout(timeLimitMs);
  const signal = AbortSignal.any(cancel ? [deadline, cancel] : [deadline]);
  try {
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const response = await request(url, await unlessAborted(checkedAddresses(url, home), signal), signal);
      if (response.status === 200) return await readBody(response, url.host);
      await response.body?.cancel();
      url = redirectTarget(response, url);
    }
    throw new Failure("upstream", `${url.host} redirected more than ${MOST_REDIRECTS} times.`, BY_PATH);
  } catch (thrown) {
    if (thrown instanceof Failure) throw thrown;
    if (cancel?.aborted) throw new Failure("cancelled", "The download was cancelled.", "Nothing was imported.");
    if (deadline.aborted) {
      throw new Failure("timeout", `The download from ${url.host} took more than ${timeLimitMs / 1000} s.`, BY_PATH);
    }
    const cause = (thrown as { code?: string }).code ?? messageOf(thrown);
    throw new Failure("upstream", `The download from ${url.host} failed: ${cause}.`, "Check the URL and try again.");
  }
}

function webUrl(text: string, base?: URL): URL | undefined {
  const url = URL.parse(text, base?.href);
  return url?.protocol === "http:" || url?.protocol === "https:" ? url : undefined;
}

function redirectTarget({ status, headers }: Response, from: URL): URL {
  const location = REDIRECT_STATUSES.includes(status) ? headers.get("location") : null;
  if (location === null) {
    throw new Failure(
      "upstream",
      `${from.host} answered with HTTP ${status}.`,
      "Check that the URL is right and needs no log-in.",
    );
  }
  const target = webUrl(location, from);
  if (!target)
    throw new Failure("upstream", `${from.host} redirected to an address that is not http or https.`, BY_PATH);
  return target;
}

/** A name look-up takes no signal. */
function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    work.then(resolve, reject);
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
  });
}

/** Connects to a checked address and not to the name, which a second look-up could point somewhere else. */
async function request(url: URL, [address, ...others]: string[], signal: AbortSignal): Promise<Response> {
  const pinned = new URL(url);
  pinned.hostname = address.includes(":") ? `[${address}]` : address;
  try {
    return await fetch(pinned, {
      headers: { host: url.host, "accept-encoding": "gzip" },
      tls: pinned.hostname === url.hostname ? undefined : { serverName: url.hostname },
      redirect: "manual",
      // The runtime would expand a compressed body before we could count it.
      decompress: false,
      keepalive: false,
      signal,
    });
  } catch (thrown) {
    if (signal.aborted || others.length === 0) throw thrown;
    return request(url, others, signal);
  }
}

async function readBody({ headers, body }: Response, host: string): Promise<Uint8Array> {
  const tooLarge = new Failure(
    "too_large",
    `The file at ${host} is larger than 50 MiB, the limit for a download.`,
    BY_PATH,
  );
  if (Number(headers.get("content-length")) > MOST_DOWNLOAD_BYTES) {
    await body?.cancel();
    throw tooLarge;
  }
  const bytes = await readAtMost(body, MOST_DOWNLOAD_BYTES, () => tooLarge);
  if (headers.get("content-encoding")?.toLowerCase() !== "gzip") return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: MOST_DOWNLOAD_BYTES });
  } catch (thrown) {
    throw thrown instanceof RangeError ? tooLarge : thrown;
  }
}
