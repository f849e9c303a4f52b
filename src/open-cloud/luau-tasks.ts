import pLimit, { type LimitFunction } from "p-limit";
import { Failure } from "../contract/errors.ts";
import { TASK_WAITING_SECONDS } from "../contract/live.ts";
import type { OpenCloud } from "./client.ts";
import type { Clock } from "./clock.ts";
import { backOffMilliseconds, CloudError, unexpected } from "./errors.ts";
import { type CloudPlace, pathOf } from "./places.ts";
import { RateLimit } from "./rate-limit.ts";

/** Where Roblox's text and its metadata differ on a rate, these are the lower. */
const STARTS_PER_MINUTE = 5;
const READS_PER_MINUTE = 45;
const OPEN_TASKS_PER_PLACE = 10;
const LONGEST_POLL_PAUSE_MILLISECONDS = 5_000;

export interface Task {
  path: string;
  state?: string;
  output?: { results?: unknown[] };
  error?: { code?: string; message?: string };
}

export interface TaskLine {
  message?: string;
  messageType?: string;
}

export interface TaskRequest {
  place: CloudPlace;
  version: number | undefined;
  script: string;
  timeoutSeconds: number;
  signal: AbortSignal;
  /** Called just before each request that could start the task. It may refuse by throwing. */
  beforeSending(): void;
  onState(task: Task): void;
}

/** Luau Execution for one key, within Roblox's rates. */
export class LuauTasks {
  private readonly starts: RateLimit;
  private readonly polls: RateLimit;
  private readonly logReads: RateLimit;
  private readonly open = new Map<string, LimitFunction>();

  constructor(private readonly clock: Clock) {
    this.starts = new RateLimit(STARTS_PER_MINUTE, clock);
    this.polls = new RateLimit(READS_PER_MINUTE, clock);
    this.logReads = new RateLimit(READS_PER_MINUTE, clock);
  }

  /** Resolves with the task once it has ended, in any way. */
  run(cloud: OpenCloud, request: TaskRequest): Promise<Task> {
    const lastStart = this.clock.now() + TASK_WAITING_SECONDS * 1000;
    const inSlot = this.open.getOrInsertComputed(String(request.place.placeId), () => pLimit(OPEN_TASKS_PER_PLACE));
    return inSlot(async () => this.follow(cloud, await this.start(cloud, request, lastStart), request));
  }

  private async start(cloud: OpenCloud, request: TaskRequest, lastStart: number): Promise<Task> {
    const { place, version, script, timeoutSeconds, signal } = request;
    const path = `/cloud/v2/${pathOf(place)}${version ? `/versions/${version}` : ""}/luau-execution-session-tasks`;
    const body = new Blob([JSON.stringify({ script, timeout: `${timeoutSeconds}s` })], { type: "application/json" });
    for (let refusals = 1; ; refusals++) {
      await this.starts.turn(signal);
      if (this.clock.now() > lastStart)
        throw new Failure(
          "rate_limited",
          "The task got no turn within Roblox's rates, and was not started.",
          "Try again later.",
        );
      request.beforeSending();
      try {
        const task = await cloud.once<Task>(path, { method: "POST", body });
        // It goes into an address that gets the key.
        if (/^universes\/[\w/-]+$/.test(task.path ?? "")) return task;
        throw unexpected("a task with no path");
      } catch (thrown) {
        // Only a 429 says for certain that nothing started.
        if (!(thrown instanceof CloudError) || thrown.code !== "rate_limited") throw thrown;
        await this.clock.sleep(
          Math.min(backOffMilliseconds(thrown, refusals), Math.max(1, lastStart + 1 - this.clock.now())),
          signal,
        );
      }
    }
  }

  private async follow(
    cloud: OpenCloud,
    started: Task,
    { signal, timeoutSeconds, onState }: TaskRequest,
  ): Promise<Task> {
    const deadline = this.clock.now() + (timeoutSeconds + TASK_WAITING_SECONDS) * 1000;
    let task = started;
    for (let pause = 250; ; pause = Math.min(pause * 2, LONGEST_POLL_PAUSE_MILLISECONDS)) {
      onState(task);
      if (["COMPLETE", "FAILED", "CANCELLED"].includes(task.state ?? "")) return task;
      if (this.clock.now() > deadline) throw new Failure("timeout", `It is still ${task.state}.`, "");
      await this.clock.sleep(pause, signal);
      await this.polls.turn(signal);
      task = { ...(await cloud.read<Task>(`/cloud/v2/${started.path}`)), path: started.path };
    }
  }

  async logsOf(cloud: OpenCloud, { path }: Task, signal: AbortSignal): Promise<TaskLine[]> {
    const lines: TaskLine[] = [];
    let pageToken: string | undefined;
    do {
      await this.logReads.turn(signal);
      const page = await cloud.read<{
        luauExecutionSessionTaskLogs?: { structuredMessages?: TaskLine[] }[];
        nextPageToken?: string;
      }>(`/cloud/v2/${path}/logs`, { query: { view: "STRUCTURED", maxPageSize: 10_000, pageToken } });
      for (const { structuredMessages = [] } of page.luauExecutionSessionTaskLogs ?? [])
        lines.push(...structuredMessages);
      pageToken = page.nextPageToken;
    } while (pageToken);
    return lines;
  }
}
