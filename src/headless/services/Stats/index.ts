// https://create.roblox.com/docs/reference/engine/classes/Stats
import * as host from "../../luau/host";
import * as place from "../../luau/model/place";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import { define } from "../define";
import "../RunService";

let before = host.call("busySeconds");
let lastFrame = 0;

scheduler.frameListeners.push({
  isActive: () => false,
  step: () => {
    const now = host.call("busySeconds");
    lastFrame = now - before;
    before = now;
  },
});

const heapMegabytes = (): number => gcinfo() / 1024;

define("Stats", {
  modelled: {
    HeartbeatTime: { get: () => lastFrame },
    HeartbeatTimeMs: { get: () => lastFrame * 1000 },
    InstanceCount: { get: () => tree.descendants(place.dataModel).size() },
  },
  // Instances live in the Luau heap here, and nothing is held for graphics or sound.
  approximated: {
    GetTotalMemoryUsageMb: heapMegabytes,
    GetMemoryUsageMbForTag: (_, tag) => (tag.Name === "LuaHeap" ? heapMegabytes() : 0),
  },
});
