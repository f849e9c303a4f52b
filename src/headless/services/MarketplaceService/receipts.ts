// Developer products: their receipts, which stay until the game has granted them.

import * as changes from "../../luau/model/changes";
import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as scheduler from "../../luau/scheduler";
import session from "../../luau/session";
import * as tuples from "../../luau/tuples";
import { findPlayer } from "../Players/joining";
import { described } from "../web/accounts";
import { idText, Table, unixMilliseconds } from "../web/backend";

interface Receipt {
  PurchaseId: string;
  PlayerId: number;
  ProductId: number;
  PlaceIdWherePurchased: number;
  CurrencySpent: number;
}

interface Handler {
  body: Callback;
  context: ThreadContext;
  products?: defined[];
  connection: RBXScriptConnection;
}

declare global {
  interface NodeState {
    ProcessReceipt?: { body: Callback; context: ThreadContext };
  }
}

export const handlers: Handler[] = [];
const unresolved = new Table<Receipt>("receipts");
const underWay = new Set<string>();
let bought = 0;

/** Returns whether the game granted it. With no callback, Roblox takes it as granted. */
function offer(key: string, receipt: Receipt): boolean {
  const bound = handlers.filter(({ connection }) => connection.Connected);
  const handler =
    bound.find(({ products }) => products?.includes(receipt.ProductId) === true) ??
    bound.find(({ products }) => !products);
  const callback = handler ?? place.service("MarketplaceService").ProcessReceipt;
  let isGranted = callback === undefined;
  if (callback) {
    const info = {
      ...receipt,
      CurrencyType: Enum.CurrencyType.Robux,
      ProductPurchaseChannel: Enum.ProductPurchaseChannel.InExperience,
      ReceiptType: handler && Enum.ReceiptType.DeveloperProduct,
    };
    underWay.add(key);
    const decision = scheduler.callReporting(callback.context, callback.body, tuples.pack(info))[1];
    underWay.delete(key);
    isGranted = decision === (handler ? Enum.ReceiptDecision.Processed : Enum.ProductPurchaseDecision.PurchaseGranted);
  }
  if (isGranted) unresolved.put(key, undefined);
  return isGranted;
}

function offerAll(userId: number): void {
  for (const key of unresolved.keys(`${idText(userId)}/`)) {
    const receipt = unresolved.get(key);
    if (receipt && !underWay.has(key)) offer(key, receipt);
  }
}

/** Returns whether the game granted it. As on Roblox, the user's unresolved receipts are offered again. */
export function buyProduct(userId: number, productId: number): boolean {
  const PurchaseId = "%016x%08x%08x".format(unixMilliseconds(), session.id, ++bought);
  const key = `${idText(userId)}/${PurchaseId}`;
  const CurrencySpent = described("Product", productId, { PriceInRobux: 0 }).PriceInRobux as number;
  unresolved.put(key, {
    PurchaseId,
    PlayerId: userId,
    ProductId: productId,
    PlaceIdWherePurchased: store.get(place.dataModel, "PlaceId"),
    CurrencySpent,
  });
  offerAll(userId);
  return unresolved.get(key) === undefined;
}

/** The game's scripts first get the time to set their callback. */
function welcome(player: Node): void {
  scheduler.spawn(scheduler.ENGINE, () => {
    task.wait(0.1);
    if (player.inGame) offerAll(store.get(player, "UserId"));
  });
}

if (session.role === "server") {
  findPlayer((player) => {
    welcome(player);
    return false;
  });
  changes.observe((kind, node, _key, _old, parent) => {
    if (kind === "parent" && node.class.isA.Player && parent !== undefined) welcome(node);
  });
}
