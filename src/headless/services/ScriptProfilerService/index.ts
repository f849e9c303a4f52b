// https://create.roblox.com/docs/reference/engine/classes/ScriptProfilerService

import * as kinds from "../../luau/datatypes/kinds";
import * as host from "../../luau/host";
import * as json from "../../luau/json";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import session from "../../luau/session";
import { define, FIRED } from "../define";
import { localPlayer } from "../Players/joining";

const DEFAULT_FREQUENCY = 1000;
const MOST_FREQUENCY = 10_000;

/** Roblox also passes a request on to the other side, which the engine does not. */
function expectOwnSide(player: Node | undefined): void {
  if (player ? player !== localPlayer() : session.role === "client") kinds.needsStudio("Profiling another DataModel");
}

function start(player: Node | undefined, frequency = DEFAULT_FREQUENCY): void {
  expectOwnSide(player);
  if (frequency < 1 || frequency > MOST_FREQUENCY) error(`The frequency must be between 1 and ${MOST_FREQUENCY}`, 0);
  host.call("startSampling", frequency);
}

function stop(player: Node | undefined): void {
  expectOwnSide(player);
  host.call("stopSampling");
}

function request(service: Node, player: Node | undefined): void {
  expectOwnSide(player);
  const data = host.call("profile");
  scheduler.later(() => tree.fire(service, "OnNewData", player?.object, data));
}

define("ScriptProfilerService", {
  modelled: {
    OnNewData: FIRED,
    ServerStart: (_, frequency) => start(undefined, frequency),
    ServerStop: () => stop(undefined),
    ServerRequestData: (service) => request(service, undefined),
    ClientStart: (_, player, frequency) => start(player, frequency),
    ClientStop: (_, player) => stop(player),
    ClientRequestData: (service, player) => request(service, player),
    DeserializeJSON: (_, text) => (text?.match("^%s*{")[0] === undefined ? undefined : json.decode(text)),
  },
});
