// https://create.roblox.com/docs/reference/engine/classes/BadgeService
import * as store from "../../luau/model/store";
import { define } from "../define";
import { findPlayer } from "../Players/joining";
import { described, ownedSince, owns, setOwned } from "../web/accounts";
import { expectServer, idText, request } from "../web/backend";

const infoOf = (id: number): Record<string, unknown> =>
  described("Badge", id, { Name: `Badge ${idText(id)}`, Description: "", IconImageId: 0, IsEnabled: true });

const awardAs = (method: string) => (_: Node, userId: number, id: number) => {
  expectServer(`BadgeService:${method}`);
  if (id === undefined) error("Argument 2 missing or nil", 0);
  request("BadgeService", method);
  const isHere = findPlayer((player) => store.get(player, "UserId") === userId) !== undefined;
  const isAwarded = isHere && infoOf(id).IsEnabled === true && !owns("badge", userId, id);
  if (isAwarded) setOwned("badge", userId, id);
  return isAwarded;
};

const hasAs = (method: string) => (_: Node, userId: number, id: number) => {
  request("BadgeService", method);
  return owns("badge", userId, id ?? error("Argument 2 missing or nil", 0));
};

define("BadgeService", {
  approximated: {
    AwardBadge: awardAs("AwardBadge"),
    AwardBadgeAsync: awardAs("AwardBadgeAsync"),
    UserHasBadge: hasAs("UserHasBadge"),
    UserHasBadgeAsync: hasAs("UserHasBadgeAsync"),
    CheckUserBadgesAsync: (_, userId, ids) => {
      request("BadgeService", "CheckUserBadgesAsync");
      return ids.filter((id) => owns("badge", userId, id as number));
    },
    GetUserBadgesAsync: (_, userId, ids) => {
      request("BadgeService", "GetUserBadgesAsync");
      return ids.mapFiltered((BadgeId) => {
        const since = ownedSince("badge", userId, BadgeId as number);
        return since === undefined ? undefined : { BadgeId, AwardedDate: DateTime.fromUnixTimestampMillis(since) };
      });
    },
    GetBadgeInfoAsync: (_, id) => {
      request("BadgeService", "GetBadgeInfoAsync");
      return infoOf(id);
    },
    IsDisabled: (_, id) => {
      request("BadgeService", "IsDisabled");
      return infoOf(id).IsEnabled !== true;
    },
  },
});
