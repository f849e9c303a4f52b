import { Failure } from "../../contract/errors.ts";
import type { InputOf, OutputOf } from "../../contract/operation.ts";
import type { Confirmation, FileResult, updateAsset, uploadAsset, uploadBatch } from "../../contract/uploads.ts";
import { OpenCloud } from "../../open-cloud/client.ts";
import type { Clock } from "../../open-cloud/clock.ts";
import { systemClock } from "../../open-cloud/clock.ts";
import { callerPath, realPath } from "../../system/files.ts";
import type { Handlers } from "../handler.ts";
import { approve } from "./approval.ts";
import { planBatch, planOne, planUpdate } from "./planning.ts";
import { type Plan, summaryOf } from "./plans.ts";
import { Run } from "./run.ts";
import { planEvent, type UploadCall, UploadState } from "./upload-state.ts";

/** The upload operations of one hub. */
export function uploadHandlers(clock: Clock): Handlers<"uploads"> {
  let shared: UploadState | undefined;
  const uploads = ({ home }: UploadCall): UploadState => {
    shared ??= new UploadState(home, clock);
    return shared;
  };
  return {
    plan_upload: (input, call) => planOne(uploads(call), input, call),
    plan_upload_batch: (input, call) => planBatch(uploads(call), input, call),
    upload_asset: (input, call) => sendOne(uploads(call), uploads(call).plans.get(input.planId, "upload"), input, call),
    upload_batch: (input, call) => sendBatch(uploads(call), input, call),
    update_asset: (input, call) => update(uploads(call), input, call),
    list_upload_plans: (_input, call) => ({ plans: uploads(call).plans.all().map(summaryOf) }),
  };
}

function sendOne(
  uploads: UploadState,
  plan: Plan,
  confirmation: Confirmation,
  call: UploadCall,
): Promise<OutputOf<typeof uploadAsset>> {
  const cloud = new OpenCloud(call, uploads.clock);
  return uploads.exclusively(plan, async () => {
    await approve(uploads, plan, confirmation, cloud, call);
    const run = new Run(uploads, plan, cloud, call, { stopOnError: true, waitMilliseconds: 0 });
    await run.sendAll();
    const [{ error: _error, reason: _reason, ...file }] = run.results;
    const result = { ...file, auditWarning: run.auditWarning };
    if (run.failure) throw new Failure(run.failure.code, run.failure.message, run.failure.hint, result);
    return result;
  });
}

function sendBatch(
  uploads: UploadState,
  input: InputOf<typeof uploadBatch>,
  call: UploadCall,
): Promise<OutputOf<typeof uploadBatch>> {
  const { planId, onError, maxWaitSeconds } = input;
  const plan = uploads.plans.get(planId, "batch");
  const cloud = new OpenCloud(call, uploads.clock);
  return uploads.exclusively(plan, async () => {
    const start = uploads.clock.now();
    await approve(uploads, plan, input, cloud, call);
    const run = new Run(uploads, plan, cloud, call, {
      stopOnError: onError === "stop",
      waitMilliseconds: maxWaitSeconds * 1000,
    });
    await run.sendAll();

    const { results: files, failure } = run;
    const count = (wanted: FileResult["status"]): number => files.filter(({ status }) => status === wanted).length;
    const summary = {
      uploaded: count("uploaded"),
      failed: count("failed"),
      not_started: count("not_started"),
      waitedSeconds: run.waited / 1000,
      elapsedSeconds: (uploads.clock.now() - start) / 1000,
    };
    const { uploaded, failed, not_started, waitedSeconds: waited_seconds, elapsedSeconds: elapsed_seconds } = summary;
    const logged = { uploaded, failed, not_started, waited_seconds, elapsed_seconds, reason: failure?.message };
    run.warn(uploads.audit.tryAppend(planEvent(plan, "finished", logged)));
    const result = { planId, ...summary, auditWarning: run.auditWarning, files };
    if (!failure) return result;
    // One code for every partial batch: a status such as 429 or 401 would tell an HTTP client that nothing happened.
    throw new Failure(
      failure.code === "cancelled" ? "cancelled" : "failed",
      `${uploaded} of ${files.length} files were uploaded, ${failed} failed and ${not_started} did not start: ${failure.message}`,
      `${failure.hint} A new plan of the same files sends only those that are missing.`,
      result,
    );
  });
}

function update(
  uploads: UploadState,
  input: InputOf<typeof updateAsset>,
  call: UploadCall,
): Promise<OutputOf<typeof updateAsset>> {
  const { assetId, filePath, force, planId, confirm, confirmPhrase } = input;
  if (planId === undefined && assetId !== undefined && filePath !== undefined && confirmPhrase === undefined) {
    return planUpdate(uploads, { assetId, filePath, force }, call);
  }
  if (planId === undefined || confirm === undefined || confirmPhrase === undefined) {
    throw new Failure(
      "invalid_argument",
      "update_asset takes two calls, and this is neither.",
      "First give assetId and filePath. Then give planId, confirm and confirmPhrase.",
    );
  }
  const plan = uploads.plans.get(planId, "update");
  const [{ path }] = plan.files;
  if (
    (assetId ?? plan.updates) !== plan.updates ||
    realPath(callerPath(filePath ?? path, call.caller.project)) !== path
  ) {
    throw new Failure(
      "invalid_argument",
      `That plan puts ${path} into asset ${plan.updates}.`,
      "Leave out assetId and filePath, or plan again.",
    );
  }
  return sendOne(uploads, plan, { planId, confirm, confirmPhrase }, call);
}

export const handlers: Handlers<"uploads"> = uploadHandlers(systemClock);
