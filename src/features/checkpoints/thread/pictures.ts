import type { Sides } from "./sides.ts";

export async function picturesOf(_sides: Sides): Promise<undefined> {
  return undefined;
}
