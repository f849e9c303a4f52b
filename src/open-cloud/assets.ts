import type { AssetInfo, getAssetInfo, listMyAssets } from "../contract/cloud.ts";
import { Failure } from "../contract/errors.ts";
import type { InputOf, OutputOf } from "../contract/operation.ts";
import type { OpenCloud } from "./client.ts";
import { CloudError, reasonIn, refusal, unexpected } from "./errors.ts";
import { inventoryFilter } from "./inventory-types.ts";

/** Roblox's schemas say integer, and its servers send strings. */
type Id = number | string;

type RawAsset = Omit<AssetInfo, "assetId" | "creator" | "moderationState"> & {
  assetId?: Id;
  creationContext?: { creator?: { userId?: Id; groupId?: Id } };
  moderationResult?: { moderationState?: string };
};

export interface RawOperation {
  path?: string;
  done?: boolean;
  response?: RawAsset;
  error?: object;
  /** Where some answers put the reason for a failure. */
  status?: object;
}

/** `ASSET_TYPE_DECAL` and `Decal` both occur. */
function plainName(name: string | undefined): string | undefined {
  if (typeof name !== "string" || /[a-z]/.test(name)) return name;
  const words = name.replace(/^(ASSET_TYPE|MODERATION_STATE|STATE)_/, "").split("_");
  return words.map((word) => word.slice(0, 1) + word.slice(1).toLowerCase()).join("");
}

function assetOf(raw: RawAsset): AssetInfo {
  const assetId = Number(raw.assetId);
  if (!(assetId > 0)) throw unexpected(JSON.stringify(raw));
  const { userId, groupId } = raw.creationContext?.creator ?? {};
  const user = Number(userId) > 0 ? { userId: Number(userId) } : undefined;
  return {
    assetId,
    assetType: plainName(raw.assetType),
    displayName: raw.displayName,
    description: raw.description,
    creator: Number(groupId) > 0 ? { groupId: Number(groupId) } : user,
    moderationState: plainName(raw.moderationResult?.moderationState),
    state: plainName(raw.state),
    revisionId: raw.revisionId,
    revisionCreateTime: raw.revisionCreateTime,
  };
}

export async function fetchAsset(cloud: OpenCloud, assetId: number): Promise<AssetInfo> {
  return assetOf(await cloud.read(`/assets/v1/assets/${assetId}`));
}

/** The id in `operations/ID`, or undefined for anything that cannot go into a path. */
export function operationIdIn(path: unknown): string | undefined {
  return /^(?:operations\/)?(\w[\w.~-]*)$/.exec(typeof path === "string" ? path : "")?.[1];
}

export const operationPath = (operationId: string): string => `/assets/v1/operations/${operationId}`;

/** The asset that an operation made, or why it made none. Undefined while it runs. */
export function outcomeOf(operation: RawOperation): AssetInfo | CloudError | undefined {
  const { done, response, error = done && !response ? operation.status : undefined } = operation;
  if (error) return refusal("Roblox refused the upload", reasonIn(JSON.stringify(error)));
  if (!done) return undefined;
  if (response) return assetOf(response);
  // An operation that has ended will say no more, so asking again is of no use.
  const message = "Roblox ended the upload and named neither an asset nor an error.";
  throw new CloudError("upstream", message, "Look in the Creator Dashboard.", { uncertain: true });
}

export async function assetInfo(
  { assetId, operationId }: InputOf<typeof getAssetInfo>,
  cloud: OpenCloud,
): Promise<OutputOf<typeof getAssetInfo>> {
  if (assetId !== undefined && operationId === undefined) return fetchAsset(cloud, assetId);
  const id = operationIdIn(operationId);
  if (assetId !== undefined || !id) {
    throw new Failure(
      "invalid_argument",
      "Exactly one of assetId and operationId is needed.",
      "Give an asset's id, or the `operation` of an upload's result.",
    );
  }
  const outcome = outcomeOf(await cloud.read(operationPath(id)));
  if (outcome instanceof Failure) throw outcome;
  return { done: outcome !== undefined, ...outcome };
}

interface RawInventory {
  inventoryItems?: { assetDetails?: { assetId: Id; inventoryItemAssetType?: string }; addTime?: string }[];
  nextPageToken?: string;
}

export async function inventoryPage(
  { assetTypes = "", pageSize, pageToken }: InputOf<typeof listMyAssets>,
  cloud: OpenCloud,
): Promise<OutputOf<typeof listMyAssets>> {
  const filter = inventoryFilter(assetTypes);
  const userId = await cloud.userId();
  const page = await cloud.read<RawInventory>(`/cloud/v2/users/${userId}/inventory-items`, {
    query: { maxPageSize: pageSize, pageToken, filter },
  });
  const items = (page.inventoryItems ?? []).flatMap(({ assetDetails: asset, addTime }) =>
    asset ? [{ assetId: Number(asset.assetId), assetType: asset.inventoryItemAssetType, addTime }] : [],
  );
  return { userId, nextPageToken: page.nextPageToken || undefined, items };
}
