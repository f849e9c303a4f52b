import type { searchAssets } from "../contract/cloud.ts";
import type { InputOf, OutputOf } from "../contract/operation.ts";
import type { OpenCloud } from "./client.ts";

/** The store sends null for what it does not have. */
type Sparse<Fields> = { [Name in keyof Fields]?: Fields[Name] | null };

type RawPrice = Sparse<{ currencyCode: string; quantity: { significand?: number; exponent?: number } }>;

type RawListing = Sparse<{
  asset: Sparse<{
    id: number;
    name: string;
    hasScripts: boolean;
    objectMeshSummary: Sparse<{ triangles: number }>;
    durationSeconds: number;
    textureId: number;
    meshId: number;
  }>;
  creator: Sparse<{ name: string }>;
  voting: Sparse<{ upVotePercent: number; voteCount: number }>;
  creatorStoreProduct: Sparse<{ purchasePrice: RawPrice }>;
}>;

type RawPage = Sparse<{ creatorStoreAssets: RawListing[]; nextPageToken: string; totalResults: number }>;

export async function searchStore(
  { query, assetType, includePaid, pageSize, pageToken }: InputOf<typeof searchAssets>,
  cloud: OpenCloud,
): Promise<OutputOf<typeof searchAssets>> {
  const page = await cloud.read<RawPage>("/toolbox-service/v2/assets:search", {
    anonymous: true,
    query: {
      searchCategoryType: assetType,
      query,
      maxPageSize: pageSize,
      pageToken,
      maxPriceCents: includePaid ? undefined : 0,
      searchView: "Full",
    },
  });
  const assets = (page.creatorStoreAssets ?? []).flatMap(({ asset, creator, voting, creatorStoreProduct }) => {
    if (!asset?.id) return [];
    return {
      assetId: Number(asset.id),
      name: asset.name ?? undefined,
      creator: creator?.name ?? undefined,
      upVotePercent: voting?.upVotePercent ?? undefined,
      votes: voting?.voteCount ?? undefined,
      hasScripts: asset.hasScripts ?? undefined,
      triangles: asset.objectMeshSummary?.triangles ?? undefined,
      durationSeconds: asset.durationSeconds ?? undefined,
      textureId: asset.textureId || undefined,
      meshId: asset.meshId || undefined,
      price: priceOf(creatorStoreProduct?.purchasePrice ?? {}),
    };
  });
  return { total: page.totalResults ?? undefined, nextPageToken: page.nextPageToken || undefined, assets };
}

function priceOf({ quantity, currencyCode }: RawPrice): string | undefined {
  const amount = Number(quantity?.significand ?? 0) * 10 ** (quantity?.exponent ?? 0);
  return amount > 0 ? `${amount.toFixed(2)} ${currencyCode}` : undefined;
}
