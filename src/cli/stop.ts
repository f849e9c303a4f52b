import { stopHub } from "../client/lifecycle.ts";
import { readSettings } from "../config/settings.ts";

export async function run(): Promise<number> {
  console.log((await stopHub(readSettings())) ? "The hub has stopped." : "The hub is not running.");
  return 0;
}
