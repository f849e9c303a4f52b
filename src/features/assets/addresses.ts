import { lookup } from "node:dns/promises";
import { join } from "node:path";
import ipaddr from "ipaddr.js";
import { Failure, messageOf } from "../../contract/errors.ts";

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR("2000::/3");
const EXAMPLE = '{"allowedDownloadHosts": ["nas.local", "127.0.0.1:8080"]}';

/** Whether an IP address is on the public internet, rather than this machine, its network or a reserved range. */
export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  if (address instanceof ipaddr.IPv4) return address.range() === "unicast";
  // An IPv6-only network reaches IPv4 hosts through addresses that end in theirs.
  const isTranslated = address.match(ipaddr.IPv6.parseCIDR("64:ff9b::/96"));
  if (isTranslated) return isPublicAddress(address.toByteArray().slice(12).join("."));
  return address.range() === "unicast" && address.match(GLOBAL_IPV6);
}

/** The addresses that a download may connect to for this URL. Its name is looked up only here. */
export async function checkedAddresses(url: URL, home: string): Promise<string[]> {
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const addresses = ipaddr.isValid(host) ? [host] : await resolve(host);
  const refused = addresses.find((address) => !isPublicAddress(address));
  if (!refused) return addresses;

  const path = join(home, "config.json");
  const withPort = `${url.hostname}:${url.port || (url.protocol === "https:" ? 443 : 80)}`;
  const allowed = await allowedHosts(path);
  if (allowed.includes(url.hostname) || allowed.includes(withPort)) return addresses;
  throw new Failure(
    "forbidden",
    `Downloads from ${url.host} are refused: ${refused} is a loopback, private or reserved address.`,
    `Import the file by its path, or ask the user to add "${withPort}" to allowedDownloadHosts in ${path}.`,
  );
}

async function resolve(host: string): Promise<string[]> {
  try {
    const found = await lookup(host, { all: true });
    // IPv4 first: a network with broken IPv6 would spend the whole time limit waiting on it.
    return found.sort((a, b) => a.family - b.family).map(({ address }) => address);
  } catch {
    throw new Failure("upstream", `The host ${host} was not found.`, "Check the URL and your connection.");
  }
}

/** Read on each use, so that an edit needs no restart. */
async function allowedHosts(path: string): Promise<string[]> {
  const file = Bun.file(path);
  const text = (await file.exists()) ? new TextDecoder().decode(await file.bytes()) : "";
  const invalid = (reason: string): Failure =>
    new Failure("invalid_file", `${path} ${reason}.`, `Write it like ${EXAMPLE}.`);
  let config: { allowedDownloadHosts?: unknown } | null;
  try {
    config = Bun.JSONC.parse(text.trim() || "{}") as typeof config;
  } catch (thrown) {
    throw invalid(`is not valid JSON in UTF-8: ${messageOf(thrown)}`);
  }
  if (typeof config !== "object" || Array.isArray(config)) throw invalid("does not hold a JSON object");
  const hosts = config?.allowedDownloadHosts ?? [];
  if (!Array.isArray(hosts) || hosts.some((host) => typeof host !== "string" || host.includes("/"))) {
    throw invalid("has an allowedDownloadHosts that is not a list of hosts, each with no scheme or path");
  }
  return hosts.map((host: string) => host.trim().toLowerCase());
}
