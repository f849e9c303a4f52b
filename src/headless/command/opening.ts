import { readFileSync, statSync } from "node:fs";
import type { Settings } from "../../config/settings.ts";
import { Failure } from "../../contract/errors.ts";
import { PlaceFile } from "../files/place-file.ts";
import { BuiltProject } from "../files/project.ts";
import { abandonedEdits } from "../files/recovery-files.ts";
import type { Template } from "../files/templates.ts";
import type { OutputLine, Surroundings } from "../session/window.ts";
import { halt } from "../vm/watchdog.ts";

/** What the engine's thread needs to open a place. */
export interface Opening {
  settings: Settings;
  path?: string;
  template?: Template;
  surroundings: Surroundings;
  name?: string;
  placeId: number;
  recover: boolean;
  haltFlag: Int32Array;
}

export const labelled = ({ role, text }: OutputLine): string => (role === "edit" ? text : `[${role}] ${text}`);

export function readGiven(path: string, option: string): Buffer {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory() === false) return readFileSync(path);
  throw new Failure("not_found", `There is no file at ${path}.`, `Check the path given to ${option}.`);
}

/** Reads the place, and takes up or offers the edits that an earlier window never saved. */
export async function openPlace({ settings, path, template, recover, haltFlag }: Opening): Promise<{
  file: PlaceFile;
  project?: BuiltProject;
  recoveredFrom?: string;
}> {
  halt.flag = haltFlag;
  const project = await BuiltProject.at(path);
  const file = project?.place ?? new PlaceFile(path, template);
  const latest = abandonedEdits(settings.home, file.path).findLast((each) => file.path && each.file === file.path);
  if (recover && latest) {
    file.recover(latest);
    console.error(`Opened with the unsaved edits of ${latest.path}`);
    return { file, recoveredFrom: latest.path };
  }
  if (recover) {
    throw new Failure(
      "not_found",
      `${path ?? "The example place"} has no unsaved edits to recover.`,
      "Leave out --recover.",
    );
  }
  if (latest) {
    console.error(
      `An earlier window left unsaved edits to ${path}. Add --recover to go on with them, or delete ${latest.path}`,
    );
  }
  return { file, project };
}
