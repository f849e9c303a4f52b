import { area as analysis } from "./analysis.ts";
import { area as assets } from "./assets.ts";
import { area as builds } from "./builds.ts";
import { area as checkpoints } from "./checkpoints.ts";
import { area as cloud } from "./cloud.ts";
import { area as code } from "./code.ts";
import { area as datastores } from "./datastores.ts";
import { area as debug } from "./debug.ts";
import { Failure } from "./errors.ts";
import { area as instances } from "./instances.ts";
import { area as live } from "./live.ts";
import { nearestHint } from "./nearest.ts";
import type { Command, Operation } from "./operation.ts";
import { area as places } from "./places.ts";
import { area as playtest } from "./playtest.ts";
import { area as reflection } from "./reflection.ts";
import { area as rojo } from "./rojo.ts";
import { area as scripts } from "./scripts.ts";
import { area as seeing } from "./seeing.ts";
import { area as sync } from "./sync.ts";
import { area as terrain } from "./terrain.ts";
import { area as testing } from "./testing.ts";
import { area as uploads } from "./uploads.ts";
import { area as windows } from "./windows.ts";

export interface Area {
  operations: Operation[];
  /** What the area's handlers in the hub ask of the plugin. */
  commands?: Command[];
}

/** The one list of areas. The build finds each one's handlers by its name, in src/features and plugin/src/handlers. */
export const AREAS = {
  windows,
  code,
  instances,
  reflection,
  scripts,
  analysis,
  sync,
  playtest,
  seeing,
  testing,
  assets,
  datastores,
  rojo,
  places,
  checkpoints,
  builds,
  terrain,
  cloud,
  uploads,
  debug,
  live,
} satisfies Record<string, Area>;

export type AreaName = keyof typeof AREAS;

export const OPERATIONS: Operation[] = Object.values<Area>(AREAS).flatMap(({ operations }) => operations);

const BY_NAME = new Map(OPERATIONS.map((declared) => [declared.name, declared]));

export function operationNamed(name: string): Operation {
  const declared = BY_NAME.get(name);
  if (!declared) throw new Failure("not_found", `There is no tool "${name}".`, nearestHint(name, BY_NAME.keys()));
  return declared;
}
