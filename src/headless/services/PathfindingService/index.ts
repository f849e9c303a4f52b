// https://create.roblox.com/docs/reference/engine/classes/PathfindingService
import * as tree from "../../luau/model/tree";
import { define } from "../define";
import { agentOf, compute } from "../Path";

function createPath(_: unknown, parameters?: Record<string, unknown>): Node<Path> {
  const path = tree.create("Path");
  path.agent = agentOf(parameters ?? {});
  return path;
}

function findPath(service: unknown, from: Vector3, to: Vector3): Path {
  const path = createPath(service);
  compute(path, from, to);
  return path.object;
}

define("PathfindingService", {
  modelled: {
    // It tuned a pathfinder that Roblox has since replaced.
    EmptyCutoff: { initial: 0 },
    CreatePath: (service, parameters) => createPath(service, parameters).object,
    FindPathAsync: findPath,
    ComputeRawPathAsync: findPath,
    ComputeSmoothPathAsync: findPath,
  },
});
