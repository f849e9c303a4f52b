import { restToken } from "../config/secrets.ts";
import { Failure } from "../contract/errors.ts";
import { PRODUCT, VERSION } from "../contract/version.ts";
import type { Consent } from "../install/perform.ts";
import { canAsk, exitCode, type Outcome, perform } from "../install/perform.ts";
import type { TypedChoices } from "../install/plan.ts";
import { choicesFrom, planInstall } from "../install/plan.ts";
import { RUN_MODES_SETTING } from "../install/plugins.ts";
import { currentSetup, launchOf } from "../install/setup.ts";

const VERDICTS: Partial<Record<Outcome, string>> = {
  done: "Installed.",
  caveats: "Installed, but see the lines marked ! above.",
  incomplete: "Installed, except for the above.",
};

export async function run(values: Consent & TypedChoices): Promise<number> {
  const doubleClicked = process.platform === "win32" && process.argv.length <= 2 && canAsk();
  if (!doubleClicked) return install(values);
  // Windows closes the window as soon as the program ends.
  const code = await install(values).catch((thrown) => {
    const { message, hint } = Failure.from(thrown);
    console.error(`${message}\n${hint}`);
    return 1;
  });
  prompt("\nPress Enter to close.");
  return code;
}

async function install(values: Consent & TypedChoices): Promise<number> {
  const setup = currentSetup();
  console.log(`Installing ${PRODUCT} ${VERSION}\n`);
  const outcome = await perform((keepOld) => planInstall(setup, { ...choicesFrom(values), keepOld }), values);
  if (VERDICTS[outcome]) {
    // Made now, so that no sandboxed client makes one that only it can see.
    restToken(setup.settings.home);
    const { command, args } = launchOf(setup);
    console.log(`\n${VERDICTS[outcome]}\n${RUN_MODES_SETTING}\nRestart Roblox Studio and your MCP clients.`);
    console.log(`To check the set-up, ${howToRun([command, ...args.slice(0, -1), "doctor"])}`);
  }
  return exitCode(outcome);
}

/** Quoted for the system's usual shell. PowerShell takes a quoted path as a command only after `&`. */
function howToRun(words: string[]): string {
  const windows = process.platform === "win32";
  const quoted = words.map((word) =>
    /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", windows ? "''" : "'\\''")}'`,
  );
  return windows ? `run in PowerShell:\n  & ${quoted.join(" ")}` : `run:\n  ${quoted.join(" ")}`;
}
