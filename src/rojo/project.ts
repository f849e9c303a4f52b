import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Failure } from "../contract/errors.ts";
import { namesIn } from "../system/computer.ts";
import { callerPath } from "../system/files.ts";
import { PROJECT_FILE } from "./layout.ts";

function projectFilesIn(folder: string): string[] {
  return namesIn(folder)
    .filter((name) => PROJECT_FILE.test(name))
    .map((name) => join(folder, name));
}

/** Whether a path names a Rojo project, by its file or its folder, and not a place or model file. */
export function isProjectPath(path: string): boolean {
  return PROJECT_FILE.test(path) || statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}

/** The project files in the caller's folder, or in the nearest one above it within the same repository. */
export function nearbyProjectFiles(folder: string | undefined): string[] {
  if (folder === undefined) return [];
  const files = projectFilesIn(folder);
  const isTop = dirname(folder) === folder || existsSync(join(folder, ".git"));
  return files.length > 0 || isTop ? files : nearbyProjectFiles(dirname(folder));
}

export function chooseProjectFile(typed: string | undefined, folder: string | undefined): string {
  const named = typed === undefined ? undefined : callerPath(typed, folder);
  if (named && statSync(named, { throwIfNoEntry: false })?.isFile()) return named;
  const files = named ? projectFilesIn(named) : nearbyProjectFiles(folder);
  const usual = files.find((file) => basename(file).startsWith("default.project."));
  if (usual || files.length === 1) return usual ?? files[0];
  if (files.length > 1) {
    throw new Failure("ambiguous", `There are several Rojo projects: ${files.join(", ")}.`, "Name one of them.");
  }
  const where = named ?? folder;
  const message = where ? `There is no Rojo project at ${where}.` : "The call names no project folder.";
  throw new Failure("not_found", message, "Give the path of a .project.json file, or run `rojo init`.");
}
