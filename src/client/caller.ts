import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type Caller, callerFromEnvironment } from "../contract/caller.ts";
import { Failure } from "../contract/errors.ts";
import { callerPath } from "../system/files.ts";
import { canBeProject } from "../system/projects.ts";

/** The project that `--project` or RBX_PROJECT names. */
export function namedProject(option?: string): string | undefined {
  const typed = option ?? process.env.RBX_PROJECT?.trim();
  // An editor with no folder open leaves its workspace variable as it is, or puts the home folder there.
  if (!typed || typed.includes("${")) return undefined;
  const folder = resolve(callerPath(typed, process.cwd()));
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return canBeProject(folder) ? folder : undefined;
  if (option === undefined) return undefined;
  throw new Failure("not_found", `--project names ${folder}, which is not a folder.`, "Give your project's folder.");
}

/** This process as a caller. */
export function localCaller(client: string, project = namedProject()): Caller {
  const folder = process.cwd();
  return {
    client,
    ...callerFromEnvironment(process.env),
    project: project ?? (canBeProject(folder) ? folder : undefined),
  };
}

/** One name for each shell, so that a later `call undo` there reverts its own calls and nobody else's. */
export function shellCaller(projectOption?: string): Caller {
  const client = `cli:${process.env.RBX_STUDIO_MCP_PARENT ?? process.ppid}:${process.cwd()}`;
  return localCaller(client, namedProject(projectOption));
}
