import { structuredPatch } from "diff";
import { Failure, invalid } from "../../contract/errors.ts";
import type { InputOf, OutputOf } from "../../contract/operation.ts";
import { draftScripts, type editScripts, nameScripts, writeScripts } from "../../contract/scripts.ts";
import type { WindowCall } from "../../hub/calls/context.ts";
import { withNote } from "../analysis/aside.ts";
import { Ownership } from "../rojo/ownership.ts";
import { editsFor } from "./replace.ts";
import { withWarnings } from "./warnings.ts";

type Input = InputOf<typeof editScripts>;
type Output = OutputOf<typeof editScripts>;

/** A diff takes time with the square of its size, and one this large helps no reader. */
const MOST_CHANGED_LINES = 1_000;
const LONGEST_DIFF_LINE = 500;

export async function edit({ edits: given, replace, dryRun, overrideRojo }: Input, call: WindowCall): Promise<Output> {
  const edits = replace && !given ? await editsFor(replace, call) : given;
  if (!edits || (replace && given))
    throw invalid("edit_scripts takes either edits or replace.", "Give one of the two.");
  if (!overrideRojo) await refuseRojoScripts(edits, call);
  const answer = await (dryRun ? call.read(draftScripts, { edits }) : call.send(writeScripts, { edits }));
  const output = await withWarnings(withDiffs(answer), answer, call);
  if (dryRun) {
    const unchecked = answer.scripts.some(({ created }) => created)
      ? " A new script is only compiled until it exists."
      : "";
    return withNote({ ...output, dryRun }, `Nothing was changed.${unchecked}`);
  }
  return call.window.state.mode === "edit"
    ? output
    : withNote(output, "The running test still has the old code. Stop it and start another.");
}

async function refuseRojoScripts(edits: Required<Input>["edits"], call: WindowCall): Promise<void> {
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
  const [next, hint] = call.window.engine
    ? [
        "build",
        "A headless window does not follow files. Edit the file, and repeat this call with overrideRojo to try the change here.",
      ]
    : ["sync", "Make the change on disk instead, or set overrideRojo for a temporary one."];
  const message = `Rojo would undo this edit at its next ${next}: ${[...new Set(owned)].join("; ")}. Nothing was changed.`;
  throw new Failure("conflict", message, hint);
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
