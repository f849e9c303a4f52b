import type { Game, Side } from "./game.ts";
import type { Script } from "./place.ts";

export const SERVER_ONLY_SERVICES = new Set(["ServerStorage", "ServerScriptService"]);
const CLIENT_HOMES = new Set(["StarterGui", "StarterPack", "StarterPlayer", "ReplicatedFirst"]);
/** What is in these is copied into a character or a backpack, where scripts of both sides run. */
const SHARED_HOMES = new Set(["StarterGui", "StarterPack", "StarterCharacterScripts"]);

/** The side of a Script or LocalScript. A module has none of its own. */
export function ownSide({ node, runContext }: Script): Side | undefined {
  if (node.className === "ModuleScript" || runContext === "Plugin") return undefined;
  return node.className === "LocalScript" || runContext === "Client" ? "client" : "server";
}

/** Whether it would start where it is, if it were enabled. */
export function canStart(script: Script): boolean {
  const side = ownSide(script);
  const lineage = script.node.lineage();
  const service = script.node.service ?? "";
  if (!side) return false;
  if (lineage.some(({ className, name }) => SHARED_HOMES.has(className) || name === "StarterCharacter")) return true;
  if (script.node.className === "LocalScript") {
    return service === "ReplicatedFirst" || lineage.some(({ className }) => className === "StarterPlayerScripts");
  }
  if (side === "client") return !SERVER_ONLY_SERVICES.has(service);
  return script.runContext === "Server" || service === "Workspace" || service === "ServerScriptService";
}

/** The sides on which each script runs. A module runs where the scripts that require it do. */
export function sidesOf(game: Game): Map<Script, Set<Side>> {
  const sides = new Map(game.place.scripts.map((script) => [script, new Set<Side>()]));
  const required = Map.groupBy(game.requirements, ({ script }) => script);
  const pending: [Script, Side][] = [];
  for (const script of game.place.scripts) {
    const side = ownSide(script);
    if (side) pending.push([script, side]);
  }
  for (const [script, side] of pending) {
    const reached = sides.get(script) as Set<Side>;
    if (reached.has(side)) continue;
    reached.add(side);
    for (const { module } of required.get(script) ?? []) {
      pending.push([module, side]);
      if (script.source.syntax.asksSide) pending.push([module, side === "server" ? "client" : "server"]);
    }
  }
  return sides;
}

/** For a module that nothing is seen to require. */
export function sideByLocation({ node }: Script): Side | undefined {
  return SERVER_ONLY_SERVICES.has(node.service ?? "")
    ? "server"
    : CLIENT_HOMES.has(node.service ?? "")
      ? "client"
      : undefined;
}
