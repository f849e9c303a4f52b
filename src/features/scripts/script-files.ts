import { readdir } from "node:fs/promises";
import { join, relative } from "node:path";
import { syncedScripts } from "../../contract/scripts.ts";
import type { WindowCall } from "../../hub/calls/context.ts";
import { Ownership } from "../rojo/ownership.ts";

/** `syncedBy` is left out for Rojo. */
export type FileOf = (names: string[]) => { file?: string; syncedBy?: "Script Sync" };

/** Script Sync takes 10,000 scripts under one instance. */
const MOST_FILES = 20_000;
const MOST_FOLDERS = 5_000;

/** Finds the file behind a script: Rojo's, or that of Studio's own Script Sync, which syncs both ways. */
export async function scriptFiles(call: WindowCall): Promise<FileOf> {
  const [rojo, synced] = await Promise.all([Ownership.of(call), syncedFiles(call)]);
  return (names) => {
    const [rojoFile, file] = [rojo?.fileOf(names), synced.get(JSON.stringify(names))];
    return rojoFile || !file ? { file: rojoFile } : { file, syncedBy: "Script Sync" };
  };
}

async function syncedFiles(call: WindowCall): Promise<Map<string, string>> {
  const { project } = call.caller;
  if (project === undefined || !call.window.state.hasScriptSync) return new Map();
  const { scripts } = await call.read(syncedScripts, { files: await luauFilesIn(project) });
  return new Map(
    scripts.map(({ names, file }) => [JSON.stringify(names), relative(project, file).replaceAll("\\", "/")]),
  );
}

/** Nearest first, so that the limits cut off the deepest. */
async function luauFilesIn(project: string): Promise<string[]> {
  const [folders, files]: string[][] = [[project], []];
  for (let next = 0; next < Math.min(folders.length, MOST_FOLDERS) && files.length < MOST_FILES; next++) {
    for (const entry of await readdir(folders[next], { withFileTypes: true }).catch(() => [])) {
      const path = join(folders[next], entry.name);
      if (entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name)) folders.push(path);
      else if (/\.luau?$/.test(entry.name)) files.push(path);
    }
  }
  return files;
}
