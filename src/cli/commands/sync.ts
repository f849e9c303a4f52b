import { Argument, type Command } from "commander";
import { action } from "./action.ts";

export function addSyncCommands(program: Command): void {
  program
    .command("sync")
    .description("Mirror the open place's scripts to a folder")
    .addArgument(
      new Argument("[action]", "status, or with --watch both ways, if left out").choices(["pull", "push", "status"]),
    )
    .option("--folder <folder>", "the mirror, if not place-scripts")
    .option("--instance-id <id>", "the window, if there are several")
    .option("--watch", "go on until stopped")
    .action(action(() => import("../sync.ts")));
}
