import type { Part } from "../../../geometry/solid.ts";

export const TIME_LIMIT_SECONDS = 5;
export const MEMORY_LIMIT_MEGABYTES = 128;
export const DEFAULT_SEED = 42;

/** What the hub hands to the generator's process. */
export interface Job {
  code: string;
  seed: number;
  paletteKeys: string[];
}

export interface Generated {
  parts: Part[];
  warnings: string[];
}
