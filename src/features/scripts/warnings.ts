import { SEVERITIES } from "../../contract/findings.ts";
import type { OutputOf } from "../../contract/operation.ts";
import type { editScripts, writeScripts } from "../../contract/scripts.ts";
import type { WindowCall } from "../../hub/calls/context.ts";
import { aside, withNote } from "../analysis/aside.ts";
import { analyse, outlineOf } from "../analysis/session.ts";

type Output = OutputOf<typeof editScripts>;

const MOST_LISTED = 20;

/** The names that these texts may look up, so that the rest of a large place need not be read. */
function namesIn(texts: string[]): string[] {
  const names = texts.flatMap((text) => [
    ...(text.match(/[A-Za-z_]\w*/g) ?? []),
    ...[...text.matchAll(/["']([^"'\n]{1,100})["']/g)].map(([, name]) => name),
  ]);
  return [...new Set([...names, "Workspace"])];
}

/** Adds what `check_scripts` would find now and would not have found before. */
export async function withWarnings(
  output: Output,
  { scripts }: OutputOf<typeof writeScripts>,
  call: WindowCall,
): Promise<Output> {
  const edits = scripts.flatMap(({ id, before, after }) => (before === after ? [] : { id, before, after }));
  if (edits.length === 0) return output;
  const only = namesIn(edits.flatMap(({ before, after }) => [before, after]));
  const found = await aside(async () => analyse("introduced", await outlineOf(call, { only }), edits));
  if (!found) return withNote(output, "The new code was not checked; run check_scripts.");
  if (found.length === 0) return output;
  const warnings = found
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
    .slice(0, MOST_LISTED);
  const rest = found.length - warnings.length;
  return rest > 0
    ? withNote({ ...output, warnings }, `check_scripts lists ${rest} more new findings.`)
    : { ...output, warnings };
}
