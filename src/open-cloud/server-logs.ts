import type { OpenCloud } from "./client.ts";
import { CloudError } from "./errors.ts";
import { type CloudPlace, pathOf } from "./places.ts";
import type { RateLimit } from "./rate-limit.ts";

export const SERVER_READS_PER_MINUTE = 100;
const PAGE_SIZE = 100;
const MOST_PAGES = 5;

export interface ServerLine {
  jobId: string;
  severity?: number;
  message?: string;
  stackTrace?: string;
  messageTemplate?: string;
  messageTimestampMs?: string;
  skippedCount?: number;
  rateLimitedCount?: number;
}

interface Page {
  gameServers?: { jobId: string }[];
  gameServerLogs?: ServerLine[];
  nextPageToken?: string;
  activeServersFetchError?: boolean;
  shutdownServersFetchError?: boolean;
}

export interface ServerLogs {
  servers: number;
  lines: ServerLine[];
  /** Why some lines may be missing. */
  gaps: Set<string>;
}

export interface LogQuery {
  place: CloudPlace;
  version: number;
  mostServers: number;
  rate: RateLimit;
  signal: AbortSignal;
}

export async function readServerLogs(
  cloud: OpenCloud,
  { place, version, mostServers, rate, signal }: LogQuery,
): Promise<ServerLogs> {
  const root = `/server-management/v1/${pathOf(place)}/versions/${version}/game-servers`;
  const logs: ServerLogs = { servers: 0, lines: [], gaps: new Set() };
  /** Returns whether there was more. A page can be empty and still have a next one. */
  const eachPage = async (path: string, wantsMore: (page: Page) => boolean): Promise<boolean> => {
    let PageToken: string | undefined;
    for (let pages = 1; ; pages++) {
      await rate.turn(signal);
      const page = await cloud.read<Page>(path, { query: { MaxPageSize: PAGE_SIZE, PageToken } });
      PageToken = page.nextPageToken;
      if (!wantsMore(page) || !PageToken || pages === MOST_PAGES) return Boolean(PageToken);
    }
  };
  const jobs = new Set<string>();
  const hasMoreServers = await eachPage(root, (page) => {
    if (page.activeServersFetchError) logs.gaps.add("Roblox could not list all of the running servers.");
    if (page.shutdownServersFetchError) logs.gaps.add("Roblox could not list all of the servers that have shut down.");
    for (const { jobId } of page.gameServers ?? []) jobs.add(jobId);
    return jobs.size < mostServers;
  });
  if (hasMoreServers || jobs.size > mostServers) logs.gaps.add("There are more servers. Raise servers to read them.");
  for (const jobId of jobs.values().take(mostServers)) {
    try {
      const hasMore = await eachPage(`${root}/${encodeURIComponent(jobId)}/logs`, ({ gameServerLogs }) => {
        for (const line of gameServerLogs ?? []) logs.lines.push({ ...line, jobId });
        return true;
      });
      if (hasMore) logs.gaps.add(`Only the first ${MOST_PAGES} pages of a long log were read.`);
      logs.servers++;
    } catch (thrown) {
      if (!(thrown instanceof CloudError) || !(thrown.code === "not_found" || thrown.traits.temporary)) throw thrown;
      logs.gaps.add(`A server's log could not be read: ${thrown.message}`);
    }
  }
  return logs;
}
