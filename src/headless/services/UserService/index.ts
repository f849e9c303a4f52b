// https://create.roblox.com/docs/reference/engine/classes/UserService
import * as place from "../../luau/model/place";
import { define } from "../define";
import { request } from "../web/backend";

define("UserService", {
  approximated: {
    GetUserInfosByUserIdsAsync: (_, userIds) => {
      request("UserService", "GetUserInfosByUserIdsAsync");
      return userIds.map((Id) => {
        const Username = place.service("Players").object.GetNameFromUserIdAsync(Id as never);
        return { Id, Username, DisplayName: Username, HasVerifiedBadge: false };
      });
    },
  },
});
