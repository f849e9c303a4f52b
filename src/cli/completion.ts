import tab from "@bomb.sh/tab/commander";
import type { Command } from "commander";
import { OPERATIONS } from "../contract/index.ts";

/** Adds the `complete` command, which prints a shell's script and answers that script's questions. */
export function addCompletion(program: Command): void {
  tab(program)
    .commands.get("call")
    ?.argument("tool", (offer) => {
      for (const { name, description } of OPERATIONS) offer(name, description.split(/\.\s/)[0]);
    });
}
