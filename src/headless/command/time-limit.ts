import { Failure } from "../../contract/errors.ts";
import type { ScriptJob } from "./script-thread.ts";

/** For a run that has used up its time, on the game's clock or on the wall's. */
export function tooLong({ script, seconds, save }: ScriptJob): Failure {
  const message = `Verdict: failed. ${script} had not ended after ${seconds} s.${save ? " Nothing was saved." : ""}`;
  return new Failure("timeout", message, "Raise --timeout if it needs longer.");
}
