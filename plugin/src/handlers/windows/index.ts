import type { Handlers, Output } from "../../call";
import { placeState } from "../../place-state";
import { peers, targets } from "../../playtest/peers";
import { PLUGIN_NOT_LOADED } from "../../playtest/session";

function getStudioMode(): Output<"get_studio_mode"> {
  const { mode, placeName, placeId } = placeState();
  const unreachable = mode !== "edit" && !peers.has("server");
  const note = unreachable
    ? `The playtest is starting or ending, or the plugin did not load in it. If this lasts: ${PLUGIN_NOT_LOADED}`
    : undefined;
  return { mode, placeName, placeId, targets: targets(), note };
}

export const handlers: Handlers<"windows"> = { get_studio_mode: getStudioMode };
