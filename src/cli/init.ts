import { HubClient } from "../client/client.ts";
import { probeHub } from "../client/lifecycle.ts";
import type { Settings } from "../config/settings.ts";
import { Failure } from "../contract/errors.ts";
import { getConnectedInstances } from "../contract/windows.ts";
import type { Consent } from "../install/perform.ts";
import { canAsk, exitCode, perform } from "../install/perform.ts";
import { type Pin, pinProject } from "../install/project.ts";
import { currentSetup } from "../install/setup.ts";

const WHERE_TO_LOOK = "Run print(game.PlaceId) in Studio's command bar to see it. An unpublished place has 0.";

export async function run(values: Consent & { placeId?: string; name?: string }): Promise<number> {
  const setup = currentSetup();
  const typed = values.placeId;
  const name = values.name?.trim() || undefined;
  const pin =
    typed === undefined
      ? await choosePlace(setup.settings, name, !values.yes && canAsk())
      : { placeId: parsePlaceId(typed), placeName: name };
  if (!pin) return 1;

  const plan = async (keepOld: boolean) => pinProject(setup, process.cwd(), pin, keepOld);
  const outcome = await perform(plan, { ...values, implied: true });
  if (outcome === "done") console.log("\nOpen the place in Studio, then start your MCP client in this folder.");
  return exitCode(outcome);
}

function placeIdIn(typed: string): string | undefined {
  const digits =
    /^\d{1,19}$/.exec(typed.trim())?.[0] ?? /roblox\.com\/.*\b(?:games|places)\/(\d{1,19})\b/.exec(typed)?.[1];
  return digits && BigInt(digits).toString();
}

function parsePlaceId(typed: string): string {
  const placeId = placeIdIn(typed);
  if (placeId) return placeId;
  throw new Failure("invalid_argument", `"${typed}" is neither a PlaceId nor the address of a place.`, WHERE_TO_LOOK);
}

/** Undefined where the person cancelled. */
async function choosePlace(
  settings: Settings,
  name: string | undefined,
  interactive: boolean,
): Promise<Pin | undefined> {
  const running = (await probeHub(settings)).state === "running";
  const windows = running ? (await new HubClient(settings, {}).call(getConnectedInstances, {})).instances : [];
  const places = new Map<string, Pin>();
  for (const { placeId, placeName } of windows.filter((window) => !name || window.placeName === name)) {
    // Only an unpublished place needs its name, and a published one may be renamed.
    places.set(`${placeName} (${placeId})`, placeId === "0" ? { placeId, placeName } : { placeId });
  }
  if (!interactive) {
    if (places.size === 1) return [...places.values()][0];
    const found =
      places.size > 0
        ? `Several places are open: ${[...places.keys()].join(", ")}.`
        : `No place${name ? ` named "${name}"` : ""} is open.`;
    throw new Failure("invalid_argument", found, `Name one with --place-id N. ${WHERE_TO_LOOK}`);
  }

  const { select, text } = await import("@clack/prompts");
  if (places.size > 0) {
    const options = [...places.keys(), "Another place"].map((value) => ({ value }));
    const chosen = await select({ message: "Which place is this project for?", options });
    if (typeof chosen !== "string") return undefined;
    if (places.has(chosen)) return places.get(chosen);
  }
  const typed = await text({
    message: `The PlaceId, or the place's address. ${WHERE_TO_LOOK}`,
    validate: (value) => (placeIdIn(value ?? "") ? undefined : "A PlaceId is a whole number."),
  });
  if (typeof typed !== "string") return undefined;
  const placeId = parsePlaceId(typed);
  if (placeId !== "0" || name) return { placeId, placeName: name };
  const placeName = await text({
    message: "Its name, to tell it from other unpublished places. It may be left empty.",
  });
  return typeof placeName === "string" ? { placeId, placeName: placeName.trim() || undefined } : undefined;
}
