import { type Command, Option } from "commander";
import { SEVERITIES } from "../../contract/findings.ts";
import { action } from "./action.ts";

export function addCheckCommand(program: Command): void {
  program
    .command("check")
    .description("Check the scripts of a place or model file; exit 1 on an error")
    .argument("<file>", "a .rbxl, .rbxlx, .rbxm or .rbxmx file")
    .addOption(new Option("--severity <least>", "what to list").choices(SEVERITIES).default("warning"))
    .option("--json", "print the report as JSON")
    .action(action(() => import("../check.ts")));
}
