import { homedir } from "node:os";
import { dirname } from "node:path";
import { type Caller, callerFromEnvironment } from "../contract/caller.ts";

/** This process as a caller. */
export function localCaller(client: string): Caller {
  const folder = process.cwd();
  // Desktop clients start their servers in the root or the home folder, which are nobody's project.
  const project = folder === homedir() || dirname(folder) === folder ? undefined : folder;
  return { client, ...callerFromEnvironment(process.env), project };
}

/** A command typed in a shell. Each shell has one name, so that `call undo` there reverts its own steps and no others. */
export function shellCaller(): Caller {
  return localCaller(`cli:${process.env.RBX_STUDIO_MCP_PARENT ?? process.ppid}:${process.cwd()}`);
}
