// https://create.roblox.com/docs/reference/engine/classes/VehicleSeat
import * as store from "../../luau/model/store";
import { define } from "../define";
import { SITTING } from "../Seat/sitting";

/** A control is kept both as a whole number and as a fraction. */
function control(whole: "Throttle" | "Steer", fraction: "ThrottleFloat" | "SteerFloat"): ClassMembers["VehicleSeat"] {
  const adjust = (_: unknown, value: number): number => math.clamp(value, -1, 1);
  return {
    [whole]: {
      adjust,
      changed: (seat: Node, value: number) => {
        if (math.round(store.get(seat, fraction)) !== value) store.set(seat, fraction, value);
      },
    },
    [fraction]: { adjust, changed: (seat: Node, value: number) => store.set(seat, whole, math.round(value) + 0) },
  };
}

define("VehicleSeat", {
  modelled: { ...SITTING, ...control("Throttle", "ThrottleFloat"), ...control("Steer", "SteerFloat") },
});
