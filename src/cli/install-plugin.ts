import type { Consent } from "../install/perform.ts";
import { exitCode, perform } from "../install/perform.ts";
import type { TypedChoices } from "../install/plan.ts";
import { installPlugin, NO_STUDIO, pluginDestinations, RUN_MODES_SETTING } from "../install/plugins.ts";
import { currentSetup } from "../install/setup.ts";

export async function run(values: Consent & TypedChoices): Promise<number> {
  const setup = currentSetup();
  const typed = values.pluginsDir;
  if (pluginDestinations(setup, typed).length === 0) throw NO_STUDIO;
  const plan = (keepOld: boolean) => installPlugin(setup, typed, keepOld);
  const outcome = await perform(plan, { ...values, implied: true });
  if (outcome === "done") console.log(`\n${RUN_MODES_SETTING}\nRestart Roblox Studio to load the plugin.`);
  return exitCode(outcome);
}
