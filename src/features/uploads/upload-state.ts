import { Failure } from "../../contract/errors.ts";
import type { HubCall } from "../../hub/calls/context.ts";
import type { Clock } from "../../open-cloud/clock.ts";
import { AppendLog } from "./append-log.ts";
import { History } from "./history.ts";
import { PendingPlans, type Plan } from "./plans.ts";

export type UploadCall = Pick<HubCall, "home" | "caller" | "signal" | "progress" | "askPerson">;

/** What all of a hub's callers share when they upload. */
export class UploadState {
  readonly plans: PendingPlans;
  readonly history: History;
  readonly audit: AppendLog;
  private readonly running = new Set<Plan>();

  constructor(
    readonly home: string,
    readonly clock: Clock,
  ) {
    this.plans = new PendingPlans(clock);
    this.history = new History(home, clock);
    this.audit = new AppendLog(home, "upload-audit.jsonl", clock);
  }

  /** A batch runs alone. Single uploads may run beside each other. */
  async exclusively<Result>(plan: Plan, work: () => Promise<Result>): Promise<Result> {
    const blocker = [...this.running].find(
      (other) => other === plan || other.kind === "batch" || plan.kind === "batch",
    );
    if (blocker) {
      throw new Failure(
        "conflict",
        `${blocker.kind === "batch" ? "A batch" : "An upload"} is in flight: ${blocker.id}.`,
        blocker === plan ? "Wait for its result." : "Your plan is kept. Confirm it again when that has ended.",
      );
    }
    this.running.add(plan);
    try {
      return await work();
    } finally {
      this.running.delete(plan);
    }
  }
}

/** An audit entry about a plan as a whole. */
export function planEvent(plan: Plan, what: "planned" | "approved" | "denied" | "finished", details: object): object {
  return { event: `${plan.kind === "batch" ? "batch" : "upload"}_${what}`, plan_id: plan.id, ...details };
}
