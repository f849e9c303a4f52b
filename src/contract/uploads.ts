import { type Static, Type } from "@sinclair/typebox";
import { count, fields, flag, oneOf, operation, optional, text, withDefault } from "./operation.ts";

export const ASSET_TYPES = ["Animation", "Audio", "Decal", "Image", "Mesh", "Model", "Video"] as const;
export type AssetType = (typeof ASSET_TYPES)[number];

export const MOST_BATCH_FILES = 200;
/** A row for each file of the largest batch fits: a plan or result that was cut could not be asked for again. */
const BATCH_REPLY_CHARACTERS = 100_000;
const TRANSFER_SECONDS = 3600;

const fileFields = {
  filePath: text("Local file"),
  assetType: oneOf(ASSET_TYPES, "Use Image, not Decal, for texture and image properties"),
  displayName: optional(text("Up to 50 characters. Default: the file's stem")),
  description: optional(text("Up to 1000 characters")),
};
const FileRequest = fields(fileFields);
export type FileRequest = Static<typeof FileRequest>;

const creatorFields = {
  creator: optional(text("Alias in the policy. Default: its default_creator")),
  userId: count("Owner, in place of creator", 1),
  groupId: count("Owning group, in place of creator", 1),
};

const force = flag("Send even if these bytes were sent before");

export const Confirmation = fields({
  planId: text("From the plan"),
  confirm: Type.Boolean({ description: "True once the user agrees; false discards the plan" }),
  confirmPhrase: text("The plan's exact phrase; a wrong one discards it"),
});
export type Confirmation = Static<typeof Confirmation>;

const PlanRow = Type.Object({
  file: text("Real path"),
  type: oneOf(ASSET_TYPES),
  bytes: Type.Integer(),
  sha256: text("First 8 hex digits"),
  displayName: Type.String(),
  existingAssetId: optional(Type.Integer({ description: "These bytes are this asset already, and will not be sent" })),
  pendingOperation: optional(text("An earlier upload of these bytes, which will be followed up, not repeated")),
  sameAs: optional(text("An earlier file of this plan with the same bytes, whose asset this one will share")),
});
export type PlanRow = Static<typeof PlanRow>;

const PlanSummary = Type.Object({
  planId: Type.String(),
  creator: text("Such as `user 123`"),
  expiresAt: text("ISO 8601"),
  totals: Type.Object({ files: Type.Integer(), bytes: Type.Integer(), toSend: Type.Integer() }),
  feeRobux: Type.Integer(),
  warnings: Type.Array(Type.String()),
  files: Type.Array(PlanRow),
});
export type PlanSummary = Static<typeof PlanSummary>;

const planFields = { confirmPhrase: Type.String(), ...PlanSummary.properties };

const Refusal = Type.Object({ file: Type.String(), reason: Type.String(), hint: Type.String() });
export type Refusal = Static<typeof Refusal>;

const Uploaded = Type.Object({
  file: Type.String(),
  type: oneOf(ASSET_TYPES),
  status: oneOf(["uploaded", "failed", "not_started"]),
  assetId: optional(Type.Integer()),
  revisionId: optional(Type.String()),
  operation: optional(text("For get_asset_info, while there is no asset id")),
  moderationState: optional(text("Reviewing, Rejected or Approved")),
  reused: optional(Type.Boolean({ description: "Nothing was sent: an earlier upload of these bytes made the asset" })),
});

const FileResult = Type.Object({
  ...Uploaded.properties,
  error: optional(text("Why it failed")),
  reason: optional(text("Why it was not started")),
});
export type FileResult = Static<typeof FileResult>;

const auditWarning = optional(text("Set when the audit log or the upload history could not be written"));
const singleResultFields = { ...Uploaded.properties, auditWarning };

export const planUpload = operation({
  name: "plan_upload",
  description:
    "Check a local file against the user's signed upload policy. Sends nothing. Returns a plan to show the user, and " +
    "its confirmPhrase for upload_asset. If it shows existingAssetId, just use that id.",
  toolset: "cloud",
  method: "POST",
  path: "/v1/upload-plans",
  effect: "write",
  runs: "hub",
  needs: ["credentials"],
  input: fields({ ...fileFields, ...creatorFields, force }),
  output: Type.Object(planFields),
  waitSeconds: () => 120,
});

export const uploadAsset = operation({
  name: "upload_asset",
  description: "Upload the file of a plan_upload plan to Roblox and return its asset id. Cannot be taken back.",
  toolset: "cloud",
  method: "POST",
  path: "/v1/uploads",
  effect: "destructive",
  runs: "hub",
  needs: ["credentials", "person"],
  input: Confirmation,
  output: Type.Object(singleResultFields),
  waitSeconds: () => TRANSFER_SECONDS,
});

export const planUploadBatch = operation({
  name: "plan_upload_batch",
  description:
    "Like plan_upload, for many files and one creator: give items, or folder with assetType. Sends nothing. To " +
    "resume an interrupted batch, plan it again.",
  toolset: "cloud",
  method: "POST",
  path: "/v1/upload-batch-plans",
  effect: "write",
  runs: "hub",
  needs: ["credentials"],
  input: fields({
    items: optional(Type.Array(FileRequest, { description: "Files, in upload order" })),
    folder: optional(text("In place of items")),
    glob: optional(text("In folder: *.png is the top level, **/*.png recurses. Default *")),
    assetType: optional(oneOf(ASSET_TYPES, "Of the files in folder")),
    ...creatorFields,
    skipRefused: flag("Plan the rest when some files are refused"),
    force,
  }),
  output: Type.Object({
    batchPlanId: text("The same as planId"),
    ...planFields,
    estimatedWaitSeconds: Type.Integer({ description: "What the rate limit alone will take" }),
    refused: Type.Array(Refusal),
  }),
  replyCharacters: BATCH_REPLY_CHARACTERS,
  waitSeconds: () => 300,
});

export const uploadBatch = operation({
  name: "upload_batch",
  description:
    "Upload a plan_upload_batch plan, file by file, waiting out the rate limit. Cannot be taken back. An error " +
    "unless every file was uploaded. If the call times out, get_call_status has the result.",
  toolset: "cloud",
  method: "POST",
  path: "/v1/upload-batches",
  effect: "destructive",
  runs: "hub",
  needs: ["credentials", "person"],
  input: fields({
    ...Confirmation.properties,
    onError: withDefault("stop", oneOf(["stop", "continue"], "After a file fails")),
    maxWaitSeconds: withDefault(600, count("Budget for rate-limit sleep", 0, 3600)),
  }),
  aliases: { batchPlanId: "planId" },
  output: Type.Object({
    planId: Type.String(),
    uploaded: Type.Integer(),
    failed: Type.Integer(),
    not_started: Type.Integer(),
    waitedSeconds: Type.Number(),
    elapsedSeconds: Type.Number(),
    auditWarning,
    files: Type.Array(FileResult),
  }),
  replyCharacters: BATCH_REPLY_CHARACTERS,
  waitSeconds: ({ maxWaitSeconds }) => maxWaitSeconds + TRANSFER_SECONDS,
});

export const updateAsset = operation({
  name: "update_asset",
  description:
    "Replace a Model asset's contents, under the upload policy. Call with assetId and filePath for a plan to show " +
    "the user, then with planId, confirm and confirmPhrase to send.",
  toolset: "cloud",
  method: "POST",
  path: "/v1/asset-updates",
  effect: "destructive",
  runs: "hub",
  needs: ["credentials", "person"],
  input: fields({
    assetId: count("Asset to replace", 1),
    filePath: optional(text("Its new contents")),
    force,
    ...Type.Partial(Confirmation).properties,
  }),
  output: Type.Partial(Type.Object({ ...planFields, ...singleResultFields }), {
    description: "The plan from the first call, the result from the second",
  }),
  waitSeconds: () => TRANSFER_SECONDS,
});

export const listUploadPlans = operation({
  name: "list_upload_plans",
  description: "The upload plans that await confirmation, without their phrases.",
  toolset: "cloud",
  tool: false,
  method: "GET",
  path: "/v1/upload-plans",
  effect: "read",
  runs: "hub",
  input: fields({}),
  output: Type.Object({ plans: Type.Array(PlanSummary) }),
});

export const area = {
  operations: [planUpload, uploadAsset, planUploadBatch, uploadBatch, updateAsset, listUploadPlans],
};
