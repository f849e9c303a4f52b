import { Failure, messageOf } from "../../contract/errors.ts";
import type { FileResult } from "../../contract/uploads.ts";
import type { RawOperation } from "../../open-cloud/assets.ts";
import type { OpenCloud } from "../../open-cloud/client.ts";
import { backOffMilliseconds, CloudError } from "../../open-cloud/errors.ts";
import { checkCreator } from "./creators.ts";
import { readUnchanged, sha256 } from "./files.ts";
import type { Step } from "./history.ts";
import { withHistory } from "./planning.ts";
import { type Plan, type PlannedFile, subjectOf } from "./plans.ts";
import { loadPolicy, type Policy } from "./policy.ts";
import { followOperation, startUpload } from "./transfer.ts";
import type { UploadCall, UploadState } from "./upload-state.ts";

const MOST_SENDS = 3;

type Known = Pick<FileResult, "assetId" | "revisionId" | "moderationState" | "operation" | "reused">;

/** The sending of an approved plan, one file at a time. */
export class Run {
  readonly results: FileResult[] = [];
  /** The first reason why a file was not uploaded. */
  failure?: Failure;
  auditWarning?: string;
  waited = 0;
  /** Why no further file starts, whatever `onError` says. */
  private halt?: Failure;

  constructor(
    private readonly uploads: UploadState,
    private readonly plan: Plan,
    private readonly cloud: OpenCloud,
    private readonly call: UploadCall,
    private readonly limits: { stopOnError: boolean; waitMilliseconds: number },
  ) {}

  async sendAll(): Promise<void> {
    for (const file of this.plan.files) {
      const result: FileResult = { file: file.path, type: file.type, status: "not_started" };
      this.results.push(result);
      try {
        if (!this.halt && (await this.deliver(file, result))) result.status = "uploaded";
        else result.reason = this.halt?.message;
      } catch (thrown) {
        const failure = Failure.from(thrown);
        Object.assign(result, { status: "failed", error: `${failure.message} ${failure.hint}` });
        this.note(file, "upload_failed", { error: failure.message });
        this.failure ??= failure;
        if (this.limits.stopOnError) this.halt ??= new Failure("failed", "an earlier file failed", failure.hint);
      }
      if (result.status === "not_started") this.failure ??= this.halt;
    }
  }

  /** Fills in `known` as it learns more. Returns false if the run halted before this file started. */
  private async deliver(file: PlannedFile, known: Known): Promise<boolean> {
    const { uploads, plan, call } = this;
    let notBefore = 0;
    for (let sends = 0; ; ) {
      const policy = await this.currentPolicy();
      if (!policy) return false;
      const bytes = await readUnchanged(policy, uploads.home, file);

      // Nothing is awaited from here until the history says "sending", so no other upload takes the slot or the bytes.
      const { existingAssetId, pendingOperation } = file.existingAssetId ? file : withHistory(uploads, plan, file);
      if (existingAssetId) {
        Object.assign(known, { assetId: existingAssetId, reused: true });
        this.note(file, "upload_skipped", { asset_id: existingAssetId });
        return true;
      }
      if (pendingOperation) {
        known.reused = true;
        await this.follow(file, known, pendingOperation);
        return true;
      }
      this.checkShown(file);
      const wait = Math.max(uploads.history.waitFor(1, policy.rate_limit_per_minute), notBefore - uploads.clock.now());
      if (call.signal.aborted) continue;
      if (wait > 0) {
        if (await this.sleep(wait)) continue;
        return false;
      }
      if (!this.announce(file)) return false;

      sends++;
      const started = await startUpload(this.cloud, plan, file, bytes).catch(Failure.from);
      if (!(started instanceof Failure)) {
        const [operation, first] = started;
        this.remember(file, { state: "started", operation });
        this.note(file, "upload_started", { operation });
        await this.follow(file, known, operation, first);
        return true;
      }
      notBefore = uploads.clock.now() + this.pauseAfter(file, started, sends);
    }
  }

  /** The signed policy, if this run may go on at all. */
  private async currentPolicy(): Promise<Policy | undefined> {
    try {
      if (this.call.signal.aborted) throw new Failure("cancelled", "cancelled", "Plan it again to send the rest.");
      await this.cloud.credential();
      const policy = loadPolicy(this.uploads.home);
      checkCreator(policy, this.plan.creator);
      return policy;
    } catch (thrown) {
      this.halt = Failure.from(thrown);
      return undefined;
    }
  }

  /** A file that the plan showed as not to be sent was approved on those terms. */
  private checkShown({ path, sameAs, pendingOperation }: PlannedFile): void {
    if (!sameAs && !pendingOperation) return;
    const message = `${path} was to share the asset of ${sameAs ?? `operation ${pendingOperation}`}, which failed.`;
    throw new Failure("failed", message, "Plan it again.");
  }

  private async sleep(wait: number): Promise<boolean> {
    const { clock } = this.uploads;
    const seconds = Math.ceil(wait / 1000);
    if (this.waited + wait > this.limits.waitMilliseconds) {
      const message = `The rate limit's next slot opens in ${seconds} s, which is past the time allowed for waiting.`;
      this.halt = new Failure(
        "rate_limited",
        message,
        "Plan it again later. A batch can be given a larger maxWaitSeconds.",
      );
      return false;
    }
    this.report(`waiting ${seconds} s for the rate limit`);
    const start = clock.now();
    await clock.sleep(wait, this.call.signal);
    this.waited += Math.min(clock.now() - start, wait);
    return true;
  }

  /** Writes ahead, so that after a crash the log shows what was going out and the history keeps it from going twice. */
  private announce(file: PlannedFile): boolean {
    const { uploads, plan } = this;
    const subject = subjectOf(plan, file);
    try {
      const details = { ...subject, display_name: file.displayName, description_sha256: sha256(file.description) };
      uploads.audit.append(this.event(file, "upload_sending", details));
      uploads.history.log.append({ ...subject, state: "sending" });
    } catch (thrown) {
      this.halt = Failure.from(thrown);
      this.note(file, "upload_failed", { error: `Not sent. ${messageOf(thrown)}` });
      return false;
    }
    this.report(`sending ${file.path}`);
    return true;
  }

  /** How long to wait before sending again. Only a batch that Roblox turned away with 429 does that; the rest throws. */
  private pauseAfter(file: PlannedFile, failure: Failure, sends: number): number {
    this.haltIfBarred(failure);
    if (failure instanceof CloudError ? failure.traits.uncertain : failure.code === "internal") {
      throw new Failure(
        "outcome_unknown",
        `Whether Roblox took ${file.path} is unknown. ${failure.message}`,
        "It is not sent again unless forced. Look in the Creator Dashboard first.",
      );
    }
    this.remember(file, { state: "failed" });
    const isRefusedForNow = failure instanceof CloudError && failure.code === "rate_limited";
    if (!isRefusedForNow || this.plan.kind !== "batch" || sends === MOST_SENDS) throw failure;
    this.note(file, "upload_failed", { error: failure.message });
    if (this.halt) throw failure;
    return backOffMilliseconds(failure, sends);
  }

  private async follow(file: PlannedFile, known: Known, operation: string, first?: RawOperation): Promise<void> {
    const outcome = await followOperation(this.cloud, this.uploads.clock, operation, first).catch((thrown: unknown) => {
      known.operation = operation;
      this.haltIfBarred(thrown);
      throw new Failure(
        "outcome_unknown",
        `Roblox has ${file.path}, but how its upload ended is unknown. ${messageOf(thrown)}`,
        "Give its operation to get_asset_info, or plan the file again: that follows it up, and sends it twice only with force.",
      );
    });
    if (outcome instanceof Failure) {
      this.haltIfBarred(outcome);
      this.remember(file, { state: "failed" });
      throw outcome;
    }
    const { assetId, revisionId, moderationState } = outcome;
    Object.assign(known, { assetId, revisionId, moderationState });
    const made = { asset_id: assetId, moderation_state: moderationState };
    this.remember(file, { state: "uploaded", ...made });
    if (moderationState === "Rejected") {
      throw new Failure(
        "failed",
        `Roblox's moderation rejected ${file.path} as asset ${assetId}.`,
        "Do not send it again.",
      );
    }
    this.note(file, "upload_finished", made);
  }

  private haltIfBarred(thrown: unknown): void {
    const failure = Failure.from(thrown);
    if (failure instanceof CloudError ? failure.traits.barred : failure.code === "login_required")
      this.halt ??= failure;
  }

  private event(file: PlannedFile, event: string, details: object): object {
    return { event, plan_id: this.plan.id, path: file.path, ...details };
  }

  private note(file: PlannedFile, event: string, details: object): void {
    this.warn(this.uploads.audit.tryAppend(this.event(file, event, details)));
  }

  private remember(file: PlannedFile, step: Step): void {
    this.warn(this.uploads.history.log.tryAppend({ ...subjectOf(this.plan, file), ...step }));
  }

  /** The file in flight is seen through, but none starts after a record was lost. */
  warn(problem: string | undefined): void {
    if (!problem) return;
    this.auditWarning ??= problem;
    this.halt ??= new Failure("failed", problem, "Make that file writable, then plan the rest again.");
  }

  private report(doing: string): void {
    this.call.progress(`File ${this.results.length} of ${this.plan.files.length}: ${doing}`);
  }
}
