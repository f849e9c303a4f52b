// Purchase prompts, which stay open until a test answers them.
import * as tuples from "../../luau/tuples";
import { owns, setOwned } from "../web/accounts";
import { idText, logCall, Table, userIdOf } from "../web/backend";
import { fireOnBothSides } from "../web/events";
import { buyProduct } from "./receipts";

const FINISHED_EVENTS = {
  product: "PromptProductPurchaseFinished",
  pass: "PromptGamePassPurchaseFinished",
  asset: "PromptPurchaseFinished",
  bundle: "PromptBundlePurchaseFinished",
  subscription: "PromptSubscriptionPurchaseFinished",
} as const;

export interface Prompt {
  kind: keyof typeof FINISHED_EVENTS;
  id: number | string;
}

const open = new Table<Prompt>("~prompts");

export function prompting(
  kind: Prompt["kind"],
  method: string,
): (service: Node, player: Node, id: Prompt["id"]) => void {
  return (_, player, id) => {
    if (id === undefined) error("Argument 2 missing or nil", 0);
    open.put(idText(userIdOf(player)), { kind, id });
    logCall(method, { player: player.object, id });
  };
}

/** Returns whether the player now has it. */
export function finishPurchase(player: Node, { kind, id }: Prompt, isAccepted: boolean): boolean {
  const userId = userIdOf(player);
  const isBought = isAccepted && (kind === "product" || !owns(kind, userId, id));
  if (isBought && kind !== "product") setOwned(kind, userId, id);
  const args = tuples.pack(kind === "product" ? userId : player.object, id, isBought);
  fireOnBothSides(player, "MarketplaceService", FINISHED_EVENTS[kind], args);
  return kind === "product" && isBought ? buyProduct(userId, id as number) : isBought;
}

export function answerPrompt(player: Node, isAccepted: boolean): boolean {
  const key = idText(userIdOf(player));
  const prompt = open.get(key) ?? error(`${player.name} has no purchase prompt open.`, 0);
  open.put(key, undefined);
  return finishPurchase(player, prompt, isAccepted);
}
