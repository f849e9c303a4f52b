import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";

const TOOL_MANAGERS = [".rokit", ".aftman", ".foreman"];

/** Desktop clients start with a short PATH, so the tool managers' own folders are tried after it. */
export function findRojo(searchPath: string | undefined): string | undefined {
  // A relative entry would mean the hub's folder, not the caller's.
  const folders = (searchPath ?? process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  const managed = TOOL_MANAGERS.map((manager) => join(homedir(), manager, "bin"));
  return Bun.which("rojo", { PATH: [...folders, ...managed].join(delimiter) }) ?? undefined;
}
