import type { Consent } from "../install/perform.ts";
import { exitCode, perform } from "../install/perform.ts";
import type { TypedChoices } from "../install/plan.ts";
import { choicesFrom, planUninstall } from "../install/plan.ts";
import { currentSetup } from "../install/setup.ts";

export async function run(values: Consent & TypedChoices): Promise<number> {
  const setup = currentSetup();
  const steps = await planUninstall(setup, choicesFrom(values));
  if (steps.length === 0) {
    console.log("There is nothing to remove.");
    return 0;
  }
  const outcome = await perform(async () => steps, values);
  if (outcome === "done") {
    console.log(`\nRemoved. Your tokens, upload policy, logs and backups stay in ${setup.settings.home}.`);
    console.log("Entries that init wrote into a project's .mcp.json stay too.");
  }
  return exitCode(outcome);
}
