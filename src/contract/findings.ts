import { type Static, Type } from "@sinclair/typebox";
import { oneOf, optional, text } from "./operation.ts";

export const SEVERITIES = ["error", "warning", "info"] as const;
export type Severity = (typeof SEVERITIES)[number];

export const Finding = Type.Object({
  path: Type.String(),
  file: optional(text("The file behind the script, in a Rojo project")),
  line: Type.Integer(),
  severity: oneOf(SEVERITIES),
  rule: Type.String(),
  message: Type.String(),
  fix: optional(Type.String()),
  repeats: optional(Type.Integer({ description: "How often the script has it, if more than once" })),
  copies: optional(
    Type.Integer({ description: "How many other scripts have it: identical ones, or for a backdoor any" }),
  ),
});
export type Finding = Static<typeof Finding>;

/** One line for each finding, under a line for each script. */
export function findingLines(findings: Finding[]): string[] {
  return findings.flatMap(({ path, file, line, severity, message, fix, repeats, copies }, index) => [
    ...(findings[index - 1]?.path === path ? [] : [file ? `${path} (Rojo file ${file})` : path]),
    `  ${line}: ${severity}: ${message}${fix ? ` ${fix}` : ""}${repeats ? ` (${repeats} times)` : ""}${copies ? ` (also in ${counted(copies, "other script")})` : ""}`,
  ]);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}
