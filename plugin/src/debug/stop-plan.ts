import { joinListeners } from "../playtest/peers";
import type { StopPlan } from "./stops";

/** What `set_breakpoints` last asked for. It lives in the edit copy, so it outlasts tests. */
export const stopPlan: { current?: StopPlan } = {};

joinListeners.push((peer) => {
  if (stopPlan.current) peer.begin("set_stops", stopPlan.current);
});
