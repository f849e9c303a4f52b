import { Errors } from "@sinclair/typebox/errors";
import { Check } from "@sinclair/typebox/value";
import { operationNamed } from "../../src/contract/index.ts";

/** Throws unless a reply fits its operation's output schema. Every call of the harness passes through here. */
export function checkReply(tool: string, reply: unknown): void {
  const { output } = operationNamed(tool);
  if (Check(output, reply)) return;
  const { path, message, value } = Errors(output, reply).First() ?? {};
  throw new Error(`The reply of ${tool} breaks its schema at ${path}: ${message}, got ${JSON.stringify(value)}`);
}
