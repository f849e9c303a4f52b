import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, sep } from "node:path";
import { namesIn } from "./computer.ts";
import { isInside, realPath } from "./files.ts";

/** The nearest git checkout around a folder, else the nearest Rojo or MCP project. The home folder is nobody's project. */
function projectAround(folder: string): string | undefined {
  let nearest: string | undefined;
  for (let each = folder; each !== homedir() && each !== dirname(each); each = dirname(each)) {
    const names = namesIn(each);
    if (names.includes(".git")) return each;
    if (names.some((name) => name === ".mcp.json" || name.endsWith(".project.json"))) nearest ??= each;
  }
  return nearest;
}

const SYSTEM_FOLDER =
  /^(\/(Applications|System|bin|usr\/(bin|lib|share))|[a-z]:\\(Windows|Program Files[^\\]*))($|[\\/])/i;

/** False for the folders in which clients start their servers when they have no project: their own, or the system's. */
export function canBeProject(folder: string): boolean {
  const [real, home] = [realPath(folder), realPath(homedir())];
  if (real === home || dirname(real) === real || SYSTEM_FOLDER.test(real)) return false;
  const [top] = isInside(home, real) ? relative(home, real).split(sep) : [""];
  if (!/^(\.|AppData$|Library$)/.test(top) || /^Library.(Mobile Documents|CloudStorage)/.test(relative(home, real)))
    return true;
  // Agents keep checkouts of real projects in their own folders too.
  const around = projectAround(real);
  return around !== undefined && around !== join(home, top);
}

/** Whether a caller in `folder` means this file, which was opened by a command in `openedIn`. */
export function belongsToProject(file: string, openedIn: string, folder: string): boolean {
  const own = realPath(folder);
  const [fileProject, ownProject] = [projectAround(dirname(file)), projectAround(own)];
  if (fileProject) return ownProject ? fileProject === ownProject : isInside(own, file);
  if (own === openedIn || isInside(own, file) || (!ownProject && isInside(dirname(file), own))) return true;
  // With no marks around it, a file is a project's if it was opened from its own folder or the caller has its twin.
  const wasOpenedAtHome = openedIn !== homedir() && openedIn !== dirname(openedIn) && isInside(openedIn, file);
  return !wasOpenedAtHome && !existsSync(join(own, basename(file)));
}
