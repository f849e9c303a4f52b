// https://create.roblox.com/docs/reference/engine/classes/PointsService
import * as tree from "../../luau/model/tree";
import { define, FIRED } from "../define";
import { expectServer, idText, request, Table } from "../web/backend";

const points = new Table<{ balance: number }>("points");
const balanceOf = (userId: number): number => points.get(idText(userId))?.balance ?? 0;

const balanceAs = (method: string) => (_: Node, userId: number) => {
  request("PointsService", method);
  return balanceOf(userId);
};

define("PointsService", {
  approximated: {
    PointsAwarded: FIRED,
    GetGamePointBalance: balanceAs("GetGamePointBalance"),
    GetPointBalance: balanceAs("GetPointBalance"),
    AwardPoints: (service, userId, amount): LuaTuple<number[]> => {
      expectServer("AwardPoints");
      request("PointsService", "AwardPoints");
      const balance = balanceOf(userId) + amount;
      points.put(idText(userId), { balance });
      tree.fire(service, "PointsAwarded", userId, amount, balance, balance);
      return $tuple(userId, amount, balance, 0);
    },
  },
});
