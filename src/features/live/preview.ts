import { compare, summarize } from "../../compare/index.ts";
import { Failure, messageOf } from "../../contract/errors.ts";
import { allInstances, isPlace, readRobloxFile } from "../../rbxm/index.ts";
import { isA } from "../../reflection/api.ts";

/** Roblox's guide to publishing lists these as left as they were. */
const NOT_UPDATED = ["PartOperation", "SurfaceAppearance", "BaseWrap", "EditableImage", "EditableMesh"];

export interface PreviewJob {
  name: string;
  /** The latest version's file, or why it could not be had. */
  before: Uint8Array | string;
  after: Uint8Array;
}

export interface Preview {
  changes: string;
  warnings: string[];
}

/** What sending a place would change. It runs on a thread of its own. */
export function previewPublishing({ name, before, after }: PreviewJob): Preview {
  const file = readRobloxFile(after);
  const { roots } = file;
  if (!isPlace(file))
    throw new Failure(
      "invalid_file",
      `${name} is a model, not a place.`,
      "Give a file or project that holds services, such as Workspace.",
    );
  const counts = [...Map.groupBy(allInstances(roots), ({ className }) => className)]
    .filter(([className]) => NOT_UPDATED.some((kind) => isA(className, kind)))
    .map(([className, all]) => `${all.length} ${className}`);
  const warnings =
    counts.length > 0
      ? [`Roblox's API does not update these, so publish changes to them from Studio: ${counts.join(", ")}.`]
      : [];
  try {
    if (typeof before === "string") throw new Error(before);
    return { changes: summarize(compare(readRobloxFile(before).roots, roots)), warnings };
  } catch (thrown) {
    return { changes: `Not known, since that version could not be read: ${messageOf(thrown)}`, warnings };
  }
}
