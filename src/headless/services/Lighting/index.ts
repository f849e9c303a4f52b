// https://create.roblox.com/docs/reference/engine/classes/Lighting
import * as kinds from "../../luau/datatypes/kinds";
import * as store from "../../luau/model/store";
import { define } from "../define";
import { view } from "../property-specs";

function minutesOf(clock: string): number {
  const [hours, minutes, seconds] = clock.match("^(%d+):?(%d*):?(%d*)");
  return (tonumber(hours ?? "") ?? 0) * 60 + (tonumber(minutes ?? "") ?? 0) + (tonumber(seconds ?? "") ?? 0) / 60;
}

const timeOf = (minutes: number): string => os.date("!%H:%M:%S", math.round(minutes * 60) % 86400);

const EARTH_TILT = 23.5;

/** The direction of a body that rises at this hour. */
const risingAt =
  (hour: number) =>
  ({ object }: Node<Lighting>): Vector3 => {
    const [tilt, turn] = [math.rad(object.GeographicLatitude - EARTH_TILT), math.rad((object.ClockTime - hour) * 15)];
    return new Vector3(math.cos(tilt) * math.cos(turn), math.cos(tilt) * math.sin(turn), math.sin(tilt));
  };

define("Lighting", {
  approximated: { GetSunDirection: risingAt(6), GetMoonDirection: risingAt(18) },
  modelled: {
    TimeOfDay: { adjust: (_, clock) => timeOf(minutesOf(clock)) },
    ClockTime: view(
      "TimeOfDay",
      (clock: string) => kinds.float(minutesOf(clock) / 60),
      (hours) => timeOf(hours * 60),
    ),
    GetMinutesAfterMidnight: (lighting) => minutesOf(store.get(lighting, "TimeOfDay")),
    SetMinutesAfterMidnight: (lighting, minutes) => store.set(lighting, "TimeOfDay", timeOf(minutes)),
  },
});
