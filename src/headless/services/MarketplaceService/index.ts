// https://create.roblox.com/docs/reference/engine/classes/MarketplaceService

import * as kinds from "../../luau/datatypes/kinds";
import * as host from "../../luau/host";
import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import session from "../../luau/session";
import * as signals from "../../luau/signal";
import { define, FIRED } from "../define";
import { pagesOf } from "../Pages";
import { described, descriptions, type Ownable, owns } from "../web/accounts";
import { expectServer, idText, logCall, request, userIdOf } from "../web/backend";
import { prompting } from "./prompts";
import { handlers } from "./receipts";

const MODEL = 10;

function productInfo(id: number, kind: string): Record<string, unknown> {
  const file = kind === "Asset" ? host.call("listAssets")?.find((asset) => asset.id === id) : undefined;
  return described(kind, id, {
    Name:
      file?.name ??
      (kind === "Asset" && id === store.get(place.dataModel, "PlaceId") ? session.name : undefined) ??
      `${kind} ${idText(id)}`,
    Description: "",
    PriceInRobux: 0,
    IsForSale: true,
    IsPublicDomain: false,
    ProductId: id,
    TargetId: id,
    AssetId: kind === "Asset" ? id : 0,
    AssetTypeId: file ? MODEL : 0,
    IconImageAssetId: 0,
    Sales: 0,
    Created: "2020-01-01T00:00:00Z",
    Updated: "2020-01-01T00:00:00Z",
    Creator: { Name: "Creator", Id: 0, CreatorType: "User", CreatorTargetId: 0, HasVerifiedBadge: false },
  });
}

const infoAs = (method: string) => (_: Node, id: number, kind?: Enum.InfoType) => {
  request("MarketplaceService", method);
  return productInfo(id, kind?.Name ?? "Asset");
};

const ownsAs = (kind: Ownable, method: string) => (_: Node, player: Node, id: number) => {
  request("MarketplaceService", method);
  return owns(kind, userIdOf(player), id);
};

define("MarketplaceService", {
  approximated: {
    GetProductInfo: infoAs("GetProductInfo"),
    GetProductInfoAsync: infoAs("GetProductInfoAsync"),
    GetDeveloperProductsAsync: () => {
      request("MarketplaceService", "GetDeveloperProductsAsync");
      const ids = descriptions.keys("Product/").map((key) => tonumber(key.sub(9)) as number);
      return pagesOf(
        "StandardPages",
        ids.map((id) => productInfo(id, "Product")),
        50,
      );
    },
    UserOwnsGamePassAsync: (_, userId, id) => {
      request("MarketplaceService", "UserOwnsGamePassAsync");
      return owns("pass", userId, id ?? error("Argument 2 missing or nil", 0));
    },
    PlayerOwnsAsset: ownsAs("asset", "PlayerOwnsAsset"),
    PlayerOwnsAssetAsync: ownsAs("asset", "PlayerOwnsAssetAsync"),
    PlayerOwnsBundle: ownsAs("bundle", "PlayerOwnsBundle"),
    PlayerOwnsBundleAsync: ownsAs("bundle", "PlayerOwnsBundleAsync"),
    GetUserSubscriptionStatusAsync: (_, player, id) => {
      request("MarketplaceService", "GetUserSubscriptionStatusAsync");
      const IsSubscribed = owns("subscription", userIdOf(player), id);
      return { IsSubscribed, IsRenewing: IsSubscribed };
    },
    PromptProductPurchase: prompting("product", "PromptProductPurchase"),
    PromptGamePassPurchase: prompting("pass", "PromptGamePassPurchase"),
    PromptPurchase: prompting("asset", "PromptPurchase"),
    PromptBundlePurchase: prompting("bundle", "PromptBundlePurchase"),
    PromptSubscriptionPurchase: prompting("subscription", "PromptSubscriptionPurchase"),
    PromptPremiumPurchase: (node, player) => {
      logCall("PromptPremiumPurchase", { player: player.object });
      task.delay(0, () => tree.fire(node, "PromptPremiumPurchaseFinished"));
    },
    // The player closes it without buying.
    PromptBulkPurchase: (node, player, lineItems) => {
      expectServer("PromptBulkPurchase");
      logCall("PromptBulkPurchase", { player: player.object, lineItems });
      const status = Enum.MarketplaceBulkPurchasePromptStatus.Aborted;
      task.delay(0, () =>
        tree.fire(node, "PromptBulkPurchaseFinished", player.object, status, { RobuxSpent: 0, Items: [] }),
      );
    },
    PromptBulkPurchaseFinished: FIRED,
    PromptPremiumPurchaseFinished: FIRED,
    PromptProductPurchaseFinished: FIRED,
    PromptGamePassPurchaseFinished: FIRED,
    PromptPurchaseFinished: FIRED,
    PromptBundlePurchaseFinished: FIRED,
    PromptSubscriptionPurchaseFinished: FIRED,
    BindReceiptHandler: (node, kind, body, products) => {
      expectServer("BindReceiptHandler");
      if (kind !== Enum.ReceiptType.DeveloperProduct) kinds.needsStudio("A receipt of a Robux transfer");
      const connection = signals.connect(tree.signal(node, "receipt handlers"), body);
      handlers.push({ body, context: scheduler.context(), products, connection });
      return connection;
    },
  },
});
