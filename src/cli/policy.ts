import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { readSettings } from "../config/settings.ts";
import { Failure } from "../contract/errors.ts";
import {
  DEFAULT_POLICY,
  loadPolicy,
  parsePolicy,
  policyPath,
  readPolicyBytes,
  signPolicy,
} from "../features/uploads/policy.ts";
import { describePolicy } from "../features/uploads/policy-status.ts";

export function init(): number {
  const { home } = readSettings();
  const path = policyPath(home);
  if (existsSync(path)) throw new Failure("conflict", `${path} exists.`, "Edit it, or delete it to start again.");
  mkdirSync(home, { recursive: true, mode: 0o700 });
  writeFileSync(path, `${JSON.stringify(DEFAULT_POLICY, null, 2)}\n`, { flag: "wx", mode: 0o600 });
  console.log(`Wrote ${path}, disabled. In it, set for example:

  "enabled": true,
  "allowed_roots": ["~/my-game/assets"],
  "creators": { "me": { "userId": 123 } },
  "default_creator": "me",

Then run \`rbx-studio-mcp policy sign\`.`);
  return 0;
}

export async function sign(): Promise<number> {
  const { home } = readSettings();
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new Failure(
      "forbidden",
      "policy sign needs an interactive terminal, because signing is the user's own decision.",
      "The user must run it in a terminal, with no pipe or redirection.",
    );
  }
  const bytes = readPolicyBytes(home);
  console.log(`${policyPath(home)}\n\n${describePolicy(parsePolicy(bytes, home))}\n`);
  if (!/^y(es)?$/i.test(await ask("Uploads cannot be taken back. Sign this policy? (y/n) "))) {
    console.log("Not signed.");
    return 1;
  }
  if (Buffer.compare(bytes, readPolicyBytes(home)) !== 0) {
    throw new Failure(
      "conflict",
      "The policy changed while it was shown, and is not signed.",
      "Run policy sign again.",
    );
  }
  await signPolicy(home, bytes);
  console.log("Signed. Any edit turns uploads off until you sign again.");
  return 0;
}

async function ask(prompt: string): Promise<string> {
  process.stdout.write(prompt);
  const lines = createInterface({ input: process.stdin });
  try {
    for await (const line of lines) return line.trim();
    return "";
  } finally {
    lines.close();
  }
}

export function status(): number {
  const { home } = readSettings();
  const policy = loadPolicy(home);
  console.log(`${policyPath(home)} is enabled and signed.\n\n${describePolicy(policy)}`);
  return 0;
}
