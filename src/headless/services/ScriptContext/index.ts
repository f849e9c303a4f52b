// https://create.roblox.com/docs/reference/engine/classes/ScriptContext
import * as chunks from "../../luau/chunks";
import * as host from "../../luau/host";
import * as scheduler from "../../luau/scheduler";
import { define, FIRED } from "../define";

function requirePlugin(method: string): void {
  if (!scheduler.context().isPlugin)
    error(`The current thread cannot call '${method}' (lacking capability PluginOrOpenCloud)`, 0);
}

function hitsOf(compiled: Callback[]): LuaTuple<[number[], object[]]> {
  const { lines, functions } = host.call(
    "coverage",
    compiled.map((chunk) => chunks.addressOf(chunk)),
  );
  return $tuple(lines, functions);
}

define("ScriptContext", {
  modelled: {
    Error: FIRED,
    SetTimeout: (_, seconds) => host.call("setTimeout", seconds),
    // Only what is compiled from now on counts its lines, as is reported of Studio.
    EnableCoverage: (_, root) => {
      requirePlugin("EnableCoverage");
      chunks.coverageRoots.add(root);
    },
    GetCoverageStats: () => {
      requirePlugin("GetCoverageStats");
      return [...chunks.covered].map(([node, entry]) => ({ Script: node.object, GetHits: () => hitsOf(entry.chunks) }));
    },
  },
});
