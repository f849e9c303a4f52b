// https://create.roblox.com/docs/reference/engine/classes/DataModel

import * as changes from "../../luau/model/changes";
import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import * as scripts from "../../luau/scripts";
import session from "../../luau/session";
import { define, FIRED } from "../define";

const assets = () => require("services/InsertService/assets" as never) as typeof import("../InsertService/assets");

define("DataModel", {
  approximated: { GetObjects: (_, url) => assets().objectsAt(url) },
  modelled: {
    ItemChanged: (dataModel, signal) => {
      if (signal.onConnect) return;
      signal.onConnect = () => {
        signal.onConnect = FIRED;
        changes.observe((kind, node, key) => {
          const name = kind === "property" ? key : kind === "name" ? "Name" : kind === "parent" ? "Parent" : undefined;
          if (name !== undefined && node.inGame) tree.fire(dataModel, "ItemChanged", node.object, name);
        });
      };
    },
    PlaceId: { initial: session.placeId },
    GameId: { initial: session.gameId },
    CreatorId: { initial: 0 },
    CreatorType: { initial: Enum.CreatorType.User },
    PlaceVersion: { initial: 0 },
    JobId: { initial: "" },
    PrivateServerId: { initial: "" },
    PrivateServerOwnerId: { initial: 0 },
    Workspace: { get: () => place.service("Workspace").object },
    RunService: { get: () => place.service("RunService").object },
    Loaded: FIRED,
    IsLoaded: () => session.role !== "client" || scripts.realm !== undefined,
    SetPlaceId: (node, id) => store.set(node, "PlaceId", id),
    SetUniverseId: (node, id) => store.set(node, "GameId", id),
    BindToClose: (_, body) => {
      if (session.role === "client") error("BindToClose can only be called on the server.", 0);
      scripts.closers.push({ body, context: scheduler.context() });
    },
  },
});
