import type { Command } from "commander";
import { action } from "./action.ts";

export function addFileCommands(program: Command): void {
  const load = () => import("../compare.ts");
  program
    .command("diff <before> <after>")
    .description("Compare two place or model files; exit 1 if they differ")
    .action(action(load, "diff"));
  program
    .command("dump <file>")
    .description("Print a place or model file as sorted text, for git's textconv")
    .action(action(load, "dump"));
}
