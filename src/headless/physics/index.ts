import type { World } from "./world.ts";

export type PhysicsCalls = Pick<HostCalls, "world" | "loadSolver" | "findPath">;

/**
 * One DataModel's calls to its physical world. The index, the solver and the pathfinder each load on first use.
 * `window` is anything that the DataModels of one window share.
 */
export function physicsFunctions(host: Pick<HostCalls, "readProperty" | "post">, window: object): PhysicsCalls {
  let made: World | undefined;
  const world = (): World => {
    // A raycast cannot wait for an import.
    made ??= new (require("./world.ts") as typeof import("./world.ts")).World(host, window);
    return made;
  };
  return {
    world: (name, ...args) => (world().calls[name] as (...args: unknown[]) => unknown)(...args),
    loadSolver: async () => {
      const { Solver } = await import("./jolt.ts");
      world().solver ??= await Solver.load();
    },
    findPath: async (agent, from, to) =>
      (await import("../navigation/path.ts")).findPath(world().space, agent, from, to),
  };
}
