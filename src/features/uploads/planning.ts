import { Failure } from "../../contract/errors.ts";
import type { InputOf, OutputOf } from "../../contract/operation.ts";
import type { FileRequest, planUpload, planUploadBatch, Refusal } from "../../contract/uploads.ts";
import { fetchAsset } from "../../open-cloud/assets.ts";
import { OpenCloud } from "../../open-cloud/client.ts";
import { cloudAddress } from "../../open-cloud/login/address.ts";
import { callerPath, realPath } from "../../system/files.ts";
import { type Creator, checkCreator, chooseCreator, creatorName } from "./creators.ts";
import { type CheckedFile, checkFile } from "./files.ts";
import { listFolder } from "./folder.ts";
import {
  type Destination,
  PLAN_MILLISECONDS,
  type PlanKind,
  type PlannedFile,
  phraseOf,
  subjectOf,
  summaryOf,
} from "./plans.ts";
import { EDIT_AND_SIGN, loadPolicy, type Policy } from "./policy.ts";
import { planEvent, type UploadCall, type UploadState } from "./upload-state.ts";

type Planned = OutputOf<typeof planUpload>;
type BatchInput = InputOf<typeof planUploadBatch>;
type Candidate = FileRequest & { leadsOut?: boolean };

export async function planOne(
  uploads: UploadState,
  input: InputOf<typeof planUpload>,
  call: UploadCall,
): Promise<Planned> {
  const policy = loadPolicy(uploads.home);
  const to = { address: cloudAddress(call.caller), creator: chooseCreator(policy, input), force: input.force };
  const file = await checkFile(policy, uploads.home, {
    ...input,
    filePath: callerPath(input.filePath, call.caller.project),
  });
  return offer(uploads, "upload", to, [withHistory(uploads, to, file)]);
}

export async function planUpdate(
  uploads: UploadState,
  { assetId, filePath, force }: { assetId: number; filePath: string; force?: boolean },
  call: UploadCall,
): Promise<Planned> {
  const policy = loadPolicy(uploads.home);
  const cloud = new OpenCloud(call, uploads.clock);
  const { creator, displayName } = await updatableAsset(cloud, assetId);
  checkCreator(policy, creator);
  const to = { address: cloud.address, creator, updates: assetId, force };
  const file = await checkFile(policy, uploads.home, {
    filePath: callerPath(filePath, call.caller.project),
    assetType: "Model",
  });
  return offer(uploads, "update", to, [withHistory(uploads, to, { ...file, displayName })]);
}

export async function updatableAsset(
  cloud: OpenCloud,
  assetId: number,
): Promise<{ creator: Creator; displayName: string }> {
  const { assetType, creator, displayName = "" } = await fetchAsset(cloud, assetId);
  if (assetType !== "Model") {
    const message = `Asset ${assetId} is of type ${assetType}, and Roblox replaces the contents of Models only.`;
    throw new Failure("invalid_argument", message, "Upload a new asset with plan_upload.");
  }
  if (creator) return { creator, displayName };
  throw new Failure(
    "upstream",
    `Roblox does not say who owns asset ${assetId}.`,
    "Check that this account may edit it.",
  );
}

export async function planBatch(
  uploads: UploadState,
  input: BatchInput,
  call: UploadCall,
): Promise<OutputOf<typeof planUploadBatch>> {
  const policy = loadPolicy(uploads.home);
  const to = { address: cloudAddress(call.caller), creator: chooseCreator(policy, input), force: input.force };
  const candidates = await candidatesOf(input, call.caller.project);
  checkBatchSize(policy, candidates.length);
  checkDistinct(candidates);

  const files: PlannedFile[] = [];
  const refused: Refusal[] = [];
  for (const candidate of candidates) {
    const { filePath } = candidate;
    if (call.signal.aborted) throw new Failure("cancelled", "Planning was cancelled.", "No plan was made.");
    try {
      if (candidate.leadsOut) {
        throw new Failure(
          "policy_refused",
          `${filePath} is a link that leads out of the folder.`,
          "Name its target in items.",
        );
      }
      const file = withHistory(uploads, to, await checkFile(policy, uploads.home, candidate));
      const twin = input.force
        ? undefined
        : files.find(({ sha256, type }) => sha256 === file.sha256 && type === file.type);
      files.push({ ...file, sameAs: twin?.path });
    } catch (thrown) {
      const { message, hint } = Failure.from(thrown);
      refused.push({ file: filePath, reason: message, hint });
    }
  }
  if (files.length === 0 || (refused.length > 0 && !input.skipRefused)) {
    throw new Failure(
      "policy_refused",
      `No plan was made: ${refused.length} of ${candidates.length} files are refused.`,
      files.length > 0 ? "Correct them, or set skipRefused to plan the others." : "See `refused` for each reason.",
      { refused },
    );
  }
  const { files: rows, ...plan } = offer(uploads, "batch", to, files);
  const wait = uploads.history.waitFor(plan.totals.toSend, policy.rate_limit_per_minute);
  return { batchPlanId: plan.planId, ...plan, estimatedWaitSeconds: Math.ceil(wait / 1000), refused, files: rows };
}

async function candidatesOf(
  { items, folder, glob, assetType }: BatchInput,
  project: string | undefined,
): Promise<Candidate[]> {
  if (items && folder === undefined && glob === undefined && assetType === undefined) {
    return items.map((item) => ({ ...item, filePath: callerPath(item.filePath, project) }));
  }
  if (items || folder === undefined || !assetType) {
    throw new Failure(
      "invalid_argument",
      "A batch needs either items, or folder with assetType.",
      "Give items alone, each with its own assetType, or folder, assetType and perhaps glob.",
    );
  }
  const listed = await listFolder(realPath(callerPath(folder, project)), glob ?? "*");
  return listed.map(({ path, leadsOut }) => ({ filePath: path, assetType, leadsOut }));
}

export function checkBatchSize({ max_batch_files: most }: Policy, size: number): void {
  if (size === 0) {
    throw new Failure(
      "invalid_argument",
      "The batch has no files.",
      "Check items, or the glob: only **/ looks into subfolders.",
    );
  }
  if (size > most) {
    const message = `The batch has ${size} files, and the upload policy's max_batch_files is ${most}.`;
    throw new Failure("policy_refused", message, `Split it. ${EDIT_AND_SIGN}`);
  }
}

function checkDistinct(candidates: Candidate[]): void {
  for (const [path, spellings] of Map.groupBy(candidates, ({ filePath }) => realPath(filePath))) {
    if (spellings.length > 1)
      throw new Failure("invalid_argument", `${path} is in the batch more than once.`, "List it once.");
  }
}

export function withHistory(uploads: UploadState, to: Destination, file: CheckedFile): PlannedFile {
  const earlier = to.force ? undefined : uploads.history.earlier(subjectOf(to, file));
  if (earlier?.state === "sending") {
    throw new Failure(
      "conflict",
      `The bytes of ${file.path} were sent at ${earlier.time}, and whether Roblox took them is unknown.`,
      "Look in the Creator Dashboard. If they did not arrive, plan this file with force.",
    );
  }
  if (earlier?.moderation_state === "Rejected") {
    const message = `Roblox's moderation rejected the bytes of ${file.path} as asset ${earlier.asset_id}.`;
    throw new Failure("conflict", message, "Sending them again puts the account at risk. Change the file.");
  }
  return { ...file, existingAssetId: earlier?.asset_id, pendingOperation: earlier?.operation };
}

function offer(uploads: UploadState, kind: PlanKind, to: Destination, files: PlannedFile[]): Planned {
  const plan = {
    ...to,
    id: `${kind}:${crypto.randomUUID()}`,
    kind,
    files,
    expiresAt: uploads.clock.now() + PLAN_MILLISECONDS,
  };
  uploads.audit.append(
    planEvent(plan, "planned", {
      creator: creatorName(to.creator),
      updates: to.updates,
      force: to.force,
      files: files.map(({ path, sha256, type }) => ({ path, sha256, type })),
    }),
  );
  uploads.plans.add(plan);
  return { confirmPhrase: phraseOf(plan), ...summaryOf(plan) };
}
