import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { Caller } from "../../contract/caller.ts";
import { callerPath, realPath } from "../../system/files.ts";

const FOLDER_NAME = "build-library";
const PROJECT_MARKERS = [".git", "package.json"];

/** The caller's override, else their project's library, else the one in the config folder. */
export function libraryFolder({ buildLibrary, project }: Caller, home: string): string {
  if (buildLibrary) return callerPath(buildLibrary, project);
  const start = project && realPath(callerPath(project, undefined));
  if (!start || !canBeProject(start)) return join(home, FOLDER_NAME);
  const own = join(start, FOLDER_NAME);
  const root = repositoryAround(start);
  return !existsSync(own) && root && existsSync(join(root, FOLDER_NAME)) ? join(root, FOLDER_NAME) : own;
}

/** Desktop clients start their servers in the user's home folder or at the root, which are nobody's project. */
function canBeProject(folder: string): boolean {
  return folder !== dirname(folder) && folder !== realPath(homedir());
}

function repositoryAround(folder: string): string | undefined {
  if (!canBeProject(folder)) return undefined;
  return PROJECT_MARKERS.some((name) => existsSync(join(folder, name))) ? folder : repositoryAround(dirname(folder));
}
