import { Failure } from "../../contract/errors.ts";
import type { PlanRow, PlanSummary } from "../../contract/uploads.ts";
import type { Clock } from "../../open-cloud/clock.ts";
import { ROBLOX_ADDRESS } from "../../open-cloud/login/address.ts";
import { TYPE_RULES } from "./asset-types.ts";
import { type Creator, creatorName } from "./creators.ts";
import { type CheckedFile, sha256 } from "./files.ts";
import type { Subject } from "./history.ts";

export const PLAN_MILLISECONDS = 10 * 60_000;

export type PlanKind = "upload" | "batch" | "update";
const CONFIRMING_TOOL: Record<PlanKind, string> = {
  upload: "upload_asset",
  batch: "upload_batch",
  update: "update_asset",
};

export type PlannedFile = CheckedFile & Pick<PlanRow, "existingAssetId" | "pendingOperation" | "sameAs">;

/** Where a plan's files go. */
export interface Destination {
  address: string;
  creator: Creator;
  /** The asset whose contents are replaced. */
  updates?: number;
  force?: boolean;
}

export interface Plan extends Destination {
  id: string;
  kind: PlanKind;
  files: PlannedFile[];
  expiresAt: number;
}

export function subjectOf({ address, creator, updates }: Destination, file: CheckedFile): Subject {
  return { address, creator: creatorName(creator), type: file.type, sha256: file.sha256, updates };
}

export const willBeSent = (file: PlannedFile): boolean =>
  !(file.existingAssetId || file.pendingOperation || file.sameAs);

export function phraseOf({ kind, files, creator, updates }: Plan): string {
  const lines = files.map((file) =>
    [file.path, file.sha256, file.type, file.displayName, sha256(file.description)].join("\0"),
  );
  const ending = `${creatorName(creator)} sha:${sha256(lines.sort().join("\n")).slice(0, 8)}`;
  if (kind === "update") return `UPDATE ${files[0].type} ${updates} of ${ending}`;
  if (kind === "upload") return `UPLOAD ${files[0].type} to ${ending}`;
  const counts = [...Map.groupBy(files, ({ type }) => type)]
    .sort(([typeA, a], [typeB, b]) => b.length - a.length || typeA.localeCompare(typeB))
    .map(([type, ofType]) => `${ofType.length} ${type}`);
  return `UPLOAD BATCH ${files.length} files (${counts.join(", ")}) to ${ending}`;
}

export function summaryOf(plan: Plan): PlanSummary {
  const { files, address } = plan;
  const toSend = files.filter(willBeSent);
  const feeRobux = toSend.reduce((sum, { type }) => sum + TYPE_RULES[type].feeRobux, 0);
  const has = (wanted: string): boolean => toSend.some(({ type }) => type === wanted);
  const warnings = [
    feeRobux > 0 && `This costs ${feeRobux} Robux.`,
    has("Audio") && "Audio has a monthly upload quota, which may be as low as 10 without ID verification.",
    has("Decal") && "A Decal's id does not work in image or texture properties. Upload as Image for those.",
    plan.force && "Forced: bytes that were sent before are sent again.",
    address !== ROBLOX_ADDRESS && `This goes to ${address}, not to Roblox's own address.`,
  ];
  return {
    planId: plan.id,
    creator: creatorName(plan.creator),
    expiresAt: new Date(plan.expiresAt).toISOString(),
    totals: { files: files.length, bytes: files.reduce((sum, { size }) => sum + size, 0), toSend: toSend.length },
    feeRobux,
    warnings: warnings.filter((warning) => typeof warning === "string"),
    files: files.map(({ path, type, size, sha256, displayName, existingAssetId, pendingOperation, sameAs }) => ({
      file: path,
      type,
      bytes: size,
      sha256: sha256.slice(0, 8),
      displayName,
      existingAssetId,
      pendingOperation,
      sameAs,
    })),
  };
}

/** The plans that await confirmation. They end with the hub. */
export class PendingPlans {
  private readonly plans = new Map<string, Plan>();

  constructor(private readonly clock: Clock) {}

  all(): Plan[] {
    for (const plan of this.plans.values()) if (plan.expiresAt <= this.clock.now()) this.discard(plan);
    return [...this.plans.values()];
  }

  /** Takes the place of any plan that shares a file with it. */
  add(plan: Plan): void {
    const paths = new Set(plan.files.map(({ path }) => path));
    for (const older of this.all()) if (older.files.some(({ path }) => paths.has(path))) this.discard(older);
    this.plans.set(plan.id, plan);
  }

  get(id: string, kind: PlanKind): Plan {
    const plan = this.all().find((pending) => pending.id === id);
    if (!plan) {
      throw new Failure(
        "not_found",
        `No plan ${id} is pending. A plan ends when it is used, after 10 minutes, when one of its files is planned again, or with the hub.`,
        "Plan again. Files that were uploaded already are not sent twice.",
      );
    }
    if (plan.kind === kind) return plan;
    throw new Failure(
      "invalid_argument",
      `${id} is another kind of plan.`,
      `Confirm it with ${CONFIRMING_TOOL[plan.kind]}.`,
    );
  }

  discard(plan: Plan): void {
    this.plans.delete(plan.id);
  }
}
