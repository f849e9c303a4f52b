// The members of Player and Players that ask Roblox's servers.
import * as kinds from "../../luau/datatypes/kinds";
import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import { FIRED } from "../define";
import { pagesOf } from "../Pages";
import { findPlayer } from "../Players/joining";
import { memberships, pairKey } from "./accounts";
import { expectServer, idText, logCall, request, Table, userIdOf } from "./backend";

function membership(method: string, player: Node, id: number): { rank: number; role: string } {
  request("GroupService", method);
  return memberships.get(pairKey(userIdOf(player), id)) ?? { rank: 0, role: "Guest" };
}

export const WEB_PLAYER_MEMBERS: ClassMembers["Player"] = {
  IsInGroup: (player, id) => membership("IsInGroup", player, id).rank > 0,
  IsInGroupAsync: (player, id) => membership("IsInGroupAsync", player, id).rank > 0,
  GetRankInGroup: (player, id) => membership("GetRankInGroup", player, id).rank,
  GetRankInGroupAsync: (player, id) => membership("GetRankInGroupAsync", player, id).rank,
  GetRoleInGroup: (player, id) => membership("GetRoleInGroup", player, id).role,
  GetRoleInGroupAsync: (player, id) => membership("GetRoleInGroupAsync", player, id).role,
  Chatted: FIRED,
  OnTeleport: FIRED,
};

const bans = new Table<{ history: object[] }>("bans");

function setBanned(service: Node<Players>, method: string, config: Record<string, unknown>): void {
  expectServer(`Players:${method}`);
  if (!store.get(service, "BanningEnabled")) error(`${method} needs Players.BanningEnabled`, 0);
  const userIds = kinds.expect(config.UserIds, "table") as number[];
  const Ban = method === "BanAsync";
  request("Players", method);
  logCall(method, config);
  const { Duration, DisplayReason, PrivateReason } = config;
  const event = {
    Ban,
    Duration,
    DisplayReason,
    PrivateReason,
    StartTime: DateTime.now().ToIsoDate(),
    PlaceId: store.get(place.dataModel, "PlaceId"),
  };
  for (const userId of userIds) {
    bans.put(idText(userId), { history: [event, ...(bans.get(idText(userId))?.history ?? [])] });
    if (Ban) findPlayer((player) => userIdOf(player) === userId)?.object.Kick(DisplayReason as string);
  }
}

export const WEB_PLAYERS_MEMBERS: ClassMembers["Players"] = {
  BanAsync: (service, config) => setBanned(service, "BanAsync", config),
  UnbanAsync: (service, config) => setBanned(service, "UnbanAsync", config),
  GetFriendsAsync: () => {
    request("Players", "GetFriendsAsync");
    return pagesOf("FriendPages", [], 50);
  },
  GetBanHistoryAsync: (_, userId) => {
    request("Players", "GetBanHistoryAsync");
    return pagesOf("BanHistoryPages", bans.get(idText(userId))?.history ?? [], 50);
  },
};
