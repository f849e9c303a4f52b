import type { Command } from "commander";
import { action } from "./action.ts";

export function addTestCommands(program: Command): void {
  program
    .command("test")
    .description("Run a game's TestEZ and Jest specs and its scenarios, without Studio")
    .argument("[place]", "a Rojo project, a place or a model; without one, the project here")
    .option("--root <path>", "only the specs under this instance")
    .option("--filter <text>", "only the tests whose spec or name contains this")
    .option("--play", "run the specs on a playtest's server")
    .option("--timeout <seconds>", "how long each spec's test may take (10)")
    .option("--scenarios <files...>", "play these, in place of the project's *.scenarios.json")
    .option("--cloud <alias>", "save a version of this place of the signed policy, and run the specs on Roblox")
    .option("--watch", "run again after each change")
    .option("--junit <file>", "write the results there as JUnit XML")
    .option("--coverage <file>", "write the lines that ran there as LCOV")
    .action(action(() => import("../testing/index.ts")));
}
