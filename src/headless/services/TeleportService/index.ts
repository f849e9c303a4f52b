// https://create.roblox.com/docs/reference/engine/classes/TeleportService
import * as host from "../../luau/host";
import * as casts from "../../luau/model/casts";
import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as values from "../../luau/model/values";
import * as scheduler from "../../luau/scheduler";
import session from "../../luau/session";
import * as tuples from "../../luau/tuples";
import { define, FIRED } from "../define";
import "../TeleportOptions";
import { expectServer, logCall, plannedFailure, request, userIdOf } from "../web/backend";
import { fireOnBothSides } from "../web/events";

const MAX_PARTY = 50;
const LEAVING_SECONDS = 0.5;
const settings = new Map<string, unknown>();

interface Trip {
  placeId: number;
  data?: unknown;
  accessCode?: string;
  instanceId?: string;
  spawnName?: string;
}

/** There is no other place to arrive at, so the player leaves and the trip is logged. */
function depart(method: string, player: Node, trip: Trip): void {
  userIdOf(player);
  const failure = method === "TeleportAsync" ? undefined : plannedFailure("TeleportService", method);
  if (failure !== undefined) {
    const args = tuples.pack(
      player.object,
      Enum.TeleportResult.Failure,
      failure,
      trip.placeId,
      tree.create("TeleportOptions").object,
    );
    task.delay(0, () => fireOnBothSides(player, "TeleportService", "TeleportInitFailed", args));
    return;
  }
  logCall(method, { ...trip, player: player.object });
  tree.fire(player, "OnTeleport", Enum.TeleportState.Started, trip.placeId, trip.spawnName ?? "");
  scheduler.spawn(scheduler.ENGINE, () => {
    task.wait(LEAVING_SECONDS);
    if (player.inGame) host.call("removeClient", player.client ?? session.id);
  });
}

function departAlone(method: string, player: Node | undefined, trip: Trip): void {
  depart(
    method,
    player ?? store.getNode(place.service("Players"), "LocalPlayer") ?? error("Invalid player to teleport.", 0),
    trip,
  );
}

function departAll(method: string, players: unknown, trip: Trip): void {
  expectServer(`TeleportService:${method}`);
  const party = casts.nodes(players);
  if (party.isEmpty() || party.size() > MAX_PARTY) error(`A teleport takes from 1 to ${MAX_PARTY} players.`, 0);
  for (const player of party) depart(method, player, trip);
}

const newCode = (): string => place.service("HttpService").object.GenerateGUID(false).lower();

function reserve(method: string): LuaTuple<[string, string]> {
  expectServer(`TeleportService:${method}`);
  request("TeleportService", method);
  return $tuple(newCode(), newCode());
}

define("TeleportService", {
  modelled: {
    // A test's players arrive from nowhere.
    GetLocalPlayerTeleportData: () => undefined,
    GetArrivingTeleportGui: () => undefined,
    LocalPlayerArrivedFromTeleport: FIRED,
    GetTeleportSetting: (_, name) => values.copy(settings.get(name)),
    SetTeleportSetting: (_, name, value) => {
      settings.set(name, values.copy(value));
    },
  },
  approximated: {
    TeleportInitFailed: FIRED,
    SetTeleportGui: (_, gui) => logCall("SetTeleportGui", { gui: gui.object }),
    ReserveServer: () => reserve("ReserveServer"),
    ReserveServerAsync: () => reserve("ReserveServerAsync"),
    Teleport: (_, placeId, player, data) => departAlone("Teleport", player, { placeId, data }),
    TeleportToSpawnByName: (_, placeId, spawnName, player, data) =>
      departAlone("TeleportToSpawnByName", player, { placeId, spawnName, data }),
    TeleportToPlaceInstance: (_, placeId, instanceId, player, spawnName, data) =>
      departAlone("TeleportToPlaceInstance", player, { placeId, instanceId, spawnName, data }),
    TeleportToPrivateServer: (_, placeId, accessCode, players, spawnName, data) =>
      departAll("TeleportToPrivateServer", players, { placeId, accessCode, spawnName, data }),
    TeleportPartyAsync: (_, placeId, players, data) => {
      departAll("TeleportPartyAsync", players, { placeId, data });
      task.wait();
      return newCode();
    },
    TeleportAsync: (_, placeId, players, given) => {
      const options = given && tree.isA(given, "TeleportOptions") ? given : tree.create("TeleportOptions");
      const { ShouldReserveServer, ReservedServerAccessCode, ServerInstanceId } = options.object;
      if (
        [ShouldReserveServer, ReservedServerAccessCode !== "", ServerInstanceId !== ""]
          .filter((isSet) => isSet)
          .size() > 1
      )
        error(
          "Incompatible Parameters: set only one of ShouldReserveServer, ReservedServerAccessCode and ServerInstanceId.",
          0,
        );
      request("TeleportService", "TeleportAsync");
      const accessCode = ShouldReserveServer ? newCode() : ReservedServerAccessCode;
      departAll("TeleportAsync", players, {
        placeId,
        data: options.teleportData,
        accessCode: accessCode || undefined,
        instanceId: ServerInstanceId || undefined,
      });
      const reserved = { ReservedServerAccessCode: accessCode, PrivateServerId: ShouldReserveServer ? newCode() : "" };
      return given && store.create("TeleportAsyncResult", undefined, reserved).object;
    },
  },
});
