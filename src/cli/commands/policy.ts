import type { Command } from "commander";
import { action } from "./action.ts";

export function addPolicyCommands(program: Command): void {
  const policy = program.command("policy").description("Manage the upload policy");
  const load = () => import("../policy.ts");
  policy.command("init").description("Write a policy that allows nothing").action(action(load, "init"));
  policy.command("sign").description("Review the policy and sign it, in a terminal").action(action(load, "sign"));
  policy.command("status").description("Show the policy, or why it is not in force").action(action(load, "status"));
}
