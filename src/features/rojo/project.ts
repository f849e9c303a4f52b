import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { Failure } from "../../contract/errors.ts";
import { callerPath } from "../../system/files.ts";

function projectFilesIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /\.project\.jsonc?$/.test(name)) : [];
  const preferred = names.find((name) => name.startsWith("default.project."));
  return (preferred ? [preferred] : names.sort()).map((name) => join(folder, name));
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
  if (files.length === 1) return files[0];
  if (files.length > 1) {
    throw new Failure("ambiguous", `There are several Rojo projects: ${files.join(", ")}.`, "Name one as project.");
  }
  const where = named ?? folder;
  const message = where ? `There is no Rojo project at ${where}.` : "The call names no project folder.";
  throw new Failure("not_found", message, "Give the path of a .project.json file as project, or run `rojo init`.");
}
