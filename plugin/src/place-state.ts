import { hasScriptSync } from "./place/script-sync";
import { targets } from "./playtest/peers";
import { currentMode } from "./playtest/session";
import type { PlaceState } from "./portable/wire.generated";

const formerPlaces: PlaceState["formerPlaces"] = [];
let placeId = "%d".format(game.PlaceId);
let placeName = game.Name;
let publishedName: string | undefined;

export function placeState(): PlaceState {
  const currentId = "%d".format(game.PlaceId);
  if (currentId !== placeId) {
    formerPlaces.push({ placeId, placeName });
    placeId = currentId;
    publishedName = undefined;
  }
  placeName = publishedName ?? game.Name;
  return { placeId, placeName, formerPlaces, mode: currentMode(), targets: targets(), hasScriptSync: hasScriptSync() };
}

/** For a published place, game.Name is not the name that people know it by. */
export function lookUpPublishedName(found: () => void): void {
  const id = game.PlaceId;
  if (id === 0) return;
  task.spawn(() => {
    const [ok, product] = pcall(() => game.GetService("MarketplaceService").GetProductInfoAsync(id));
    if (!ok || game.PlaceId !== id) return;
    publishedName = (product as { Name: string }).Name;
    found();
  });
}
