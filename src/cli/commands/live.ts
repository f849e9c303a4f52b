import type { Command } from "commander";
import { action } from "./action.ts";

export function addLiveCommands(program: Command): void {
  const load = () => import("../live.ts");
  program
    .command("download")
    .description("Get a place's file from Roblox")
    .argument("<alias>", "a place in the signed policy")
    .option("--place-version <number>", "a version other than the latest")
    .option("--output <file>", "where to write it")
    .option("--overwrite", "replace an existing file")
    .action(action(load, "download"));
  program
    .command("publish")
    .description("Save a version of a place on Roblox, or with --live give it to players")
    .argument("<alias>", "a place in the signed policy")
    .argument("[path]", "a place file or a Rojo project", ".")
    .option("--live", "publish it, and not only save it")
    .option("--dry-run", "show the plan and send nothing")
    .option("-y, --yes", "ask nothing")
    .action(action(load, "publish"));
}
