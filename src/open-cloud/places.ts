import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { Failure, messageOf } from "../contract/errors.ts";
import { readAtMost } from "../system/streams.ts";
import type { OpenCloud } from "./client.ts";
import { noAnswer, refusal, unexpected } from "./errors.ts";

export const MOST_PLACE_BYTES = 104_857_600;
const TRANSFER_MILLISECONDS = 300_000;

export interface CloudPlace {
  universeId: number | string;
  placeId: number | string;
}

export const pathOf = ({ universeId, placeId }: CloudPlace): string => `universes/${universeId}/places/${placeId}`;

export async function placeName(cloud: OpenCloud, place: CloudPlace): Promise<string> {
  return (await cloud.read<{ displayName?: string }>(`/cloud/v2/${pathOf(place)}`)).displayName ?? "";
}

interface History {
  placeVersions?: { version: string }[];
  hasMore?: boolean;
  nextCursor?: string;
}

/** The highest version, or the highest published one. Nothing where there is none. */
export async function newestVersion(
  cloud: OpenCloud,
  { placeId }: CloudPlace,
  which: "saved" | "published",
): Promise<number | undefined> {
  const seen: number[] = [];
  let cursor: string | undefined;
  do {
    const query = { cursor, pageSize: 50, isPublished: which === "published" ? "true" : undefined };
    const page = await cloud.read<History>(`/place-version-history-api/v1/${placeId}/history`, { query });
    seen.push(...(page.placeVersions ?? []).map(({ version }) => Number(version)));
    if (!seen.every(Number.isSafeInteger)) throw unexpected("a version that is not a number");
    // The order is not documented, so reading stops early only once it is seen to be newest first.
    cursor = page.hasMore && !(seen[0] > seen[seen.length - 1]) ? page.nextCursor : undefined;
  } while (cursor);
  return seen.length > 0 ? seen.reduce((a, b) => Math.max(a, b)) : undefined;
}

export async function downloadVersion(cloud: OpenCloud, { placeId }: CloudPlace, version: number): Promise<Uint8Array> {
  const { location } = await cloud.read<{ location?: string }>(
    `/asset-delivery-api/v1/assetId/${placeId}/version/${version}`,
  );
  const url = URL.parse(location ?? "");
  if (!url || (url.protocol !== "https:" && url.origin !== new URL(cloud.address).origin))
    throw unexpected("no https address for the place's file");
  const tooLarge = (): Failure =>
    new Failure("too_large", `Version ${version} is over ${MOST_PLACE_BYTES} bytes.`, "Download it in Studio.");
  try {
    // The address carries its own proof, so the key stays behind.
    const response = await fetch(url, { signal: AbortSignal.timeout(TRANSFER_MILLISECONDS) });
    if (!response.ok) throw refusal(`The download answered ${response.status}`, response.statusText, response.status);
    const bytes = new Uint8Array(await readAtMost(response.body, MOST_PLACE_BYTES, tooLarge));
    return bytes[0] === 0x1f && bytes[1] === 0x8b
      ? await promisify(gunzip)(bytes, { maxOutputLength: MOST_PLACE_BYTES })
      : bytes;
  } catch (thrown) {
    throw thrown instanceof Failure ? thrown : noAnswer(url.origin, messageOf(thrown), undefined);
  }
}

/** Sends the file once, and returns the version that it became. */
export async function sendVersion(cloud: OpenCloud, place: CloudPlace, file: Blob, publish: boolean): Promise<number> {
  const { versionNumber } = await cloud.once<{ versionNumber?: number }>(
    `/universes/v1/${place.universeId}/places/${place.placeId}/versions`,
    {
      method: "POST",
      query: { versionType: publish ? "Published" : "Saved" },
      body: file,
      timeoutMilliseconds: TRANSFER_MILLISECONDS,
    },
  );
  if (!Number.isSafeInteger(versionNumber)) throw unexpected("no version number");
  return versionNumber as number;
}
