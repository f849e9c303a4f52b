import { fail } from "../portable/failure";
import { waitUntil } from "../waiting";

/** Time enough for the usual respawn. */
const SPAWN_SECONDS = 8;

export interface Body {
  character: Model;
  humanoid: Humanoid;
  root: BasePart;
}

export const localPlayer = (): Player => game.GetService("Players").LocalPlayer;

function currentBody(): Body | undefined {
  const character = localPlayer().Character;
  const humanoid = character?.FindFirstChildOfClass("Humanoid");
  const root = humanoid?.RootPart;
  return character?.Parent && humanoid && root && humanoid.Health > 0 ? { character, humanoid, root } : undefined;
}

export function livingBody(): Body {
  waitUntil(() => currentBody() !== undefined, SPAWN_SECONDS);
  return currentBody() ?? fail("failed", "The player has no living character.", "Wait for it to spawn.");
}

export const showPoint = ({ X, Y, Z }: Vector3): string =>
  "[%.1f, %.1f, %.1f]".format(X, Y, Z).gsub("%-0%.0", "0.0")[0];
