import { changeLines } from "../contract/changes.ts";
import type { Change, Comparison } from "./comparison.ts";
import { Describer, isSource } from "./describe.ts";

const count = (amount: number): string => amount.toLocaleString("en-US");

/** One line, such as "2 added (340 instances), 1 renamed, 3 changed (2 scripts)." */
export function countsLine(changes: Change[]): string {
  const whole = (kind: "added" | "removed"): string | false => {
    const sizes = changes.flatMap((change) => (change.kind === kind ? change.size : []));
    const total = sizes.reduce((sum, size) => sum + size, 0);
    return total > 0 && `${count(sizes.length)} ${kind}${total > sizes.length ? ` (${count(total)} instances)` : ""}`;
  };
  const kept = changes.filter((change) => change.kind === "changed");
  const moved = kept.filter(({ isMoved }) => isMoved).length;
  const renamed = kept.filter(({ before, after }) => before.name !== after.name).length;
  const changed = kept.filter(({ facts }) => facts.length > 0).length;
  const scripts = kept.filter(({ facts }) => facts.some(isSource)).length;
  const ofScripts = scripts > 0 ? ` (${count(scripts)} script${scripts > 1 ? "s" : ""})` : "";
  const parts = [
    whole("added"),
    whole("removed"),
    moved > 0 && `${count(moved)} moved`,
    renamed > 0 && `${count(renamed)} renamed`,
    changed > 0 && `${count(changed)} changed${ofScripts}`,
  ];
  return `${parts.filter(Boolean).join(", ") || "No changes"}.`;
}

/** The counts, then a line for each of the first `most` changes. */
export function summarize(comparison: Comparison, most = 10): string {
  const { changes } = comparison;
  return [countsLine(changes), ...briefLines(changes, new Describer(comparison), most)].join("\n");
}

/** A line for each of the first `most` changes, without values or hunks. */
export function briefLines(changes: Change[], describer: Describer, most: number): string[] {
  const lines = changes.slice(0, most).flatMap((change) => {
    const { values, hunks, ...item } = describer.describe(change);
    const names = [...(values ?? []).map(({ name }) => name), ...(hunks ? ["Source"] : [])].join(", ");
    return item.kind === "changed" ? `~ ${item.path}: ${names}` : changeLines(item);
  });
  if (changes.length > most) lines.push(`and ${count(changes.length - most)} more`);
  return lines;
}
