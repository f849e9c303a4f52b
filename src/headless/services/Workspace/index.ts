// https://create.roblox.com/docs/reference/engine/classes/Workspace
import * as host from "../../luau/host";
import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { define } from "../define";
import { awake } from "./poses";

define("Workspace", {
  modelled: {
    Terrain: { get: (node) => place.ensureChild(node, "Terrain").object },
    CurrentCamera: {
      get: (node) => {
        const camera = tree.nodeOf(store.get(node, "CurrentCamera"));
        return (camera?.inGame ? camera : place.ensureChild(node, "Camera")).object;
      },
      set: (node, camera) => store.set(node, "CurrentCamera", camera),
    },
    DistributedGameTime: { get: place.secondsRunning },
    GetNumAwakeParts: () => awake.parts,
    GetRealPhysicsFPS: () => 60,
    GetPhysicsThrottling: () => 100,
    PGSIsEnabled: () => true,
    GetServerTimeNow: () => host.call("now") / 1000,
  },
});
