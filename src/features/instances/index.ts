import { editInstances } from "../../contract/instances.ts";
import type { InputOf, OutputOf } from "../../contract/operation.ts";
import type { WindowCall } from "../../hub/calls/context.ts";
import { aside, withNote } from "../analysis/aside.ts";
import { analyse, outlineOf } from "../analysis/session.ts";
import type { Handlers } from "../handler.ts";

const BREAKING = new Set(["rename", "move", "delete"]);
const MOST_LISTED = 30;
const UNCHECKED = "Scripts' references to these were not checked; run check_scripts.";

async function edit(
  { steps, target }: InputOf<typeof editInstances>,
  call: WindowCall,
): Promise<OutputOf<typeof editInstances>> {
  const around = steps.flatMap(({ action, path }) => (BREAKING.has(action) && path) || []);
  if (around.length === 0 || (target ?? "edit") !== "edit") return call.send(editInstances, { steps, target });
  const before = await aside(() => outlineOf(call, { around, only: [] }));
  const output = await call.send(editInstances, { steps, target });
  if (before?.scripts.length === 0) return output;
  const broken =
    before &&
    (await aside(async () => analyse("broken", before, await outlineOf(call, { only: [...new Set(before.names)] }))));
  if (!broken) return withNote(output, UNCHECKED);
  if (broken.length === 0) return output;
  const note = `This broke references in ${broken.length === 1 ? "one script" : `${broken.length} scripts`}: mend them, or undo.`;
  return withNote({ ...output, brokenReferences: broken.slice(0, MOST_LISTED) }, note);
}

export const handlers: Handlers<"instances"> = {
  edit_instances: { run: edit, finishLate: (answer) => answer },
};
