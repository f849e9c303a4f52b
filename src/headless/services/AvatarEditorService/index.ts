// The catalog holds only the assets that a test has described with `headless.setInfo`.
import { define } from "../define";
import { pagesOf } from "../Pages";
import { localPlayer } from "../Players/joining";
import { described, descriptions, owns } from "../web/accounts";
import { idText, request, userIdOf } from "../web/backend";

function detailsOf(Id: number, { Name: ItemType }: Enum.AvatarItemType): Record<string, unknown> {
  const player = localPlayer();
  const Owned = player !== undefined && owns(ItemType === "Asset" ? "asset" : "bundle", userIdOf(player), Id);
  const details = described(ItemType, Id, {
    Id,
    ItemType,
    Name: `${ItemType} ${idText(Id)}`,
    Description: "",
    [ItemType === "Asset" ? "AssetType" : "BundleType"]: ItemType === "Asset" ? "Hat" : "BodyParts",
    ProductId: Id,
    CreatorName: "Creator",
    CreatorType: "User",
    CreatorTargetId: 0,
    FavoriteCount: 0,
    ItemStatus: [],
    ItemRestrictions: [],
    BundledItems: ItemType === "Asset" ? undefined : [],
    Owned,
    IsPurchasable: !Owned,
  });
  return { Price: details.PriceInRobux ?? 0, ...details };
}

function matches(
  item: Record<string, unknown>,
  { SearchKeyword, AssetTypes, MinPrice, MaxPrice }: CatalogSearchParams,
): boolean {
  const price = item.Price as number;
  return (
    (item.Name as string).lower().find(SearchKeyword.lower(), 1, true)[0] !== undefined &&
    (AssetTypes.isEmpty() || AssetTypes.some(({ Name }) => Name === item.AssetType)) &&
    price >= MinPrice &&
    price <= MaxPrice
  );
}

define("AvatarEditorService", {
  modelled: {
    GetAccessoryType: (_, { Name }) => {
      const slot = Name === "Hat" ? Name : Name.match("^(%a+)Accessory$")[0];
      return Enum.AccessoryType.GetEnumItems().find((item) => item.Name === slot) ?? Enum.AccessoryType.Unknown;
    },
  },
  approximated: {
    GetItemDetailsAsync: (_, id, kind) => {
      request("AvatarEditorService", "GetItemDetailsAsync");
      return detailsOf(id, kind);
    },
    GetBatchItemDetailsAsync: (_, ids, kind) => {
      request("AvatarEditorService", "GetBatchItemDetailsAsync");
      return ids.map((id) => detailsOf(id as number, kind));
    },
    SearchCatalogAsync: (_, params) => {
      request("AvatarEditorService", "SearchCatalogAsync");
      const all = descriptions
        .keys("Asset/")
        .map((key) => detailsOf(tonumber(key.sub(7)) as number, Enum.AvatarItemType.Asset));
      return pagesOf(
        "CatalogPages",
        all.filter((item) => matches(item, params)),
        params.Limit,
      );
    },
  },
});
