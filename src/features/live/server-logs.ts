import { Failure } from "../../contract/errors.ts";
import type { getServerLogs } from "../../contract/live.ts";
import type { InputOf, OutputOf } from "../../contract/operation.ts";
import { newestVersion } from "../../open-cloud/places.ts";
import { readServerLogs, type ServerLine } from "../../open-cloud/server-logs.ts";
import type { UploadCall } from "../uploads/upload-state.ts";
import type { Gate } from "./gate.ts";

type Output = OutputOf<typeof getServerLogs>;

const [WARNING, ERROR] = [2, 3];
const LONGEST_MESSAGE = 500;
/** Roblox writes a frame as `Script:12:`, `Script, line 12` or `Script 'Script', Line 12`. */
const LOCATION = /^(?:Script ')?([^\n:]{1,300}?)(?::(\d+)(?::|\s|$)|'?, [Ll]ine (\d+))/m;

function locationOf({ message = "", stackTrace }: ServerLine): { script?: string; line?: number } {
  const [, script, line, lineOfFrame] =
    (/^[^\s:][^\n:]*:\d+: /.test(message) ? LOCATION.exec(message) : LOCATION.exec(stackTrace ?? "")) ?? [];
  return script ? { script, line: Number(line ?? lineOfFrame) } : {};
}

/** Lines that differ only in numbers or quoted text, such as a player's id or name, are one kind. */
function kindOf(line: ServerLine): string {
  const shape = line.messageTemplate || (line.message ?? "").replace(/\d+|"[^"]*"/g, "#");
  return JSON.stringify([line.severity, locationOf(line), shape]);
}

function groupOf(lines: ServerLine[]): Output["groups"][number] {
  const times = lines.map(
    ({ messageTimestampMs = "" }) => Number(messageTimestampMs) || Date.parse(messageTimestampMs) || 0,
  );
  const last = new Date(times.reduce((a, b) => Math.max(a, b)));
  return {
    level: lines[0].severity === ERROR ? "error" : "warning",
    message: (lines[0].message ?? "").slice(0, LONGEST_MESSAGE).toWellFormed(),
    count: lines.reduce((sum, { skippedCount }) => sum + 1 + (skippedCount ?? 0), 0),
    servers: new Set(lines.map(({ jobId }) => jobId)).size,
    ...locationOf(lines[0]),
    lastSeen: last.getTime() > 0 ? last.toISOString() : undefined,
  };
}

export async function serverErrors(
  gate: Gate,
  input: InputOf<typeof getServerLogs>,
  call: UploadCall,
): Promise<Output> {
  const { place, cloud, serverReads } = gate.open(call, input.place);
  const version = input.version ?? (await newestVersion(cloud, place, "published"));
  if (version === undefined)
    throw new Failure(
      "not_found",
      `"${input.place}" has no published version, and so no servers.`,
      "Publish it first.",
    );
  const { servers, lines, gaps } = await readServerLogs(cloud, {
    place,
    version,
    mostServers: input.servers,
    rate: serverReads,
    signal: call.signal,
  });
  const dropped = lines.reduce((sum, { rateLimitedCount }) => sum + (rateLimitedCount ?? 0), 0);
  if (dropped > 0) gaps.add(`Roblox dropped ${dropped} lines that were over its rate limit.`);
  const wanted = lines.filter(({ severity }) => severity === ERROR || (input.warnings && severity === WARNING));
  const groups = [...Map.groupBy(wanted, kindOf).values()].map(groupOf).sort((a, b) => b.count - a.count);
  return { version, serversRead: servers, groups, gaps: [...gaps] };
}
