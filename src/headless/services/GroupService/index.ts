// https://create.roblox.com/docs/reference/engine/classes/GroupService
import { define } from "../define";
import { pagesOf } from "../Pages";
import { described, memberships, pairKey } from "../web/accounts";
import { idText, logCall, request } from "../web/backend";

const infoOf = (Id: number): Record<string, unknown> =>
  described("Group", Id, {
    Id,
    Name: `Group ${idText(Id)}`,
    Description: "",
    EmblemUrl: "",
    Roles: [
      { Name: "Member", Rank: 1 },
      { Name: "Owner", Rank: 255 },
    ],
  });

const noRelations = (method: string) => () => {
  request("GroupService", method);
  return pagesOf("StandardPages", [], 50);
};

define("GroupService", {
  approximated: {
    GetGroupInfoAsync: (_, id) => {
      request("GroupService", "GetGroupInfoAsync");
      return infoOf(id);
    },
    GetGroupsAsync: (_, userId) => {
      request("GroupService", "GetGroupsAsync");
      return memberships.keys(`${idText(userId)}/`).map((key) => {
        const { Id, Name, EmblemUrl } = infoOf(tonumber(key.match("%d+$")[0]) as number);
        const member = memberships.get(key);
        return {
          Id,
          Name,
          EmblemUrl,
          EmblemId: 0,
          Rank: member?.rank,
          Role: member?.role,
          IsPrimary: false,
          IsInClan: false,
        };
      });
    },
    GetRolesInGroupAsync: (_, userId, id) => {
      request("GroupService", "GetRolesInGroupAsync");
      const member = memberships.get(pairKey(userId, id));
      return {
        IsMember: member !== undefined,
        Roles: member ? [{ Id: member.rank, Name: member.role, Rank: member.rank }] : [],
      };
    },
    // Nobody answers the prompt, so it closes.
    PromptJoinAsync: (_, id) => {
      logCall("PromptJoinAsync", { id });
      request("GroupService", "PromptJoinAsync");
      return Enum.GroupMembershipStatus.None;
    },
    GetAlliesAsync: noRelations("GetAlliesAsync"),
    GetEnemiesAsync: noRelations("GetEnemiesAsync"),
  },
});
