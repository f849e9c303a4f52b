import { structuredPatch } from "diff";
import { Failure } from "../../contract/errors.ts";
import type { InputOf, OutputOf } from "../../contract/operation.ts";
import { type editScripts, nameScripts, writeScripts } from "../../contract/scripts.ts";
import type { WindowCall } from "../../hub/calls/context.ts";
import { Ownership } from "../rojo/ownership.ts";

type Input = InputOf<typeof editScripts>;
type Output = OutputOf<typeof editScripts>;

/** A diff takes time with the square of its size, and one this large helps no reader. */
const MOST_CHANGED_LINES = 1_000;
const LONGEST_DIFF_LINE = 500;

export async function edit({ edits, overrideRojo }: Input, call: WindowCall): Promise<Output> {
  if (!overrideRojo) await refuseRojoScripts(edits, call);
  return withDiffs(await call.send(writeScripts, { edits }));
}

async function refuseRojoScripts(edits: Input["edits"], call: WindowCall): Promise<void> {
  const rojo = await Ownership.of(call);
  if (!rojo) return;
  const { scripts } = await call.read(nameScripts, { edits });
  const owned = scripts.flatMap(({ path, names }) => {
    const [file, mount] = [rojo.fileOf(names), rojo.mountOf(names)];
    return file
      ? `${path} comes from ${file}`
      : mount
        ? `${path} is in a part of the place that comes from ${mount}`
        : [];
  });
  if (owned.length === 0) return;
  throw new Failure(
    "conflict",
    `Rojo would undo this edit at its next sync: ${[...new Set(owned)].join("; ")}. Nothing was changed.`,
    "Make the change on disk instead, or set overrideRojo for a temporary one.",
  );
}

export function withDiffs(answer: unknown): Output {
  const { scripts, ...rest } = answer as (typeof writeScripts)["output"]["static"];
  return {
    scripts: scripts.map(({ before, after, ...script }) => ({ ...script, diff: diffOf(before, after) })),
    ...rest,
  };
}

function diffOf(before: string, after: string): string {
  const patch = structuredPatch("", "", before, after, "", "", { context: 2, maxEditLength: MOST_CHANGED_LINES });
  if (!patch) return `@@ more than ${MOST_CHANGED_LINES} lines differ @@`;
  return patch.hunks
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines.map((line) =>
        line.length > LONGEST_DIFF_LINE ? `${line.slice(0, LONGEST_DIFF_LINE).toWellFormed()}…` : line,
      ),
    ])
    .join("\n");
}
