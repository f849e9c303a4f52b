import { existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, extname, isAbsolute, join, resolve, sep } from "node:path";
import { Failure } from "../contract/errors.ts";
import { pluginFolders } from "./plugin-folders.ts";
import { retryingRename } from "./renaming.ts";

/** An absolute path for one that a caller typed: `~` is their home, and a relative one starts at their project. */
export function callerPath(typed: string, project: string | undefined): string {
  const path = typed.replace(/^~(?=$|[\\/])/, () => homedir());
  if (isAbsolute(path)) return resolve(path);
  if (project) return resolve(project, path);
  throw new Failure(
    "invalid_argument",
    `"${typed}" is a relative path, and the call names no project folder.`,
    "Give an absolute path, or send the x-rbx-project header.",
  );
}

/** Follows links as far as the path exists. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

export function isInside(folder: string, path: string): boolean {
  return `${path}${sep}`.toLowerCase().startsWith(join(folder, sep).toLowerCase());
}

export interface ExportRules {
  /** Lower case, with the dot. */
  extensions: string[];
  overwrite: boolean | undefined;
  home: string;
  project: string | undefined;
}

/** The real path to which an export may be written. */
export function exportPath(typed: string, { extensions, overwrite, home, project }: ExportRules): string {
  const path = realPath(callerPath(typed, project));
  if (!extensions.includes(extname(path).toLowerCase())) {
    throw new Failure(
      "invalid_argument",
      `${path} has the wrong extension.`,
      `End it with ${extensions.join(" or ")}.`,
    );
  }
  for (const folder of [home, ...pluginFolders(home)]) {
    if (isInside(realPath(folder), path)) {
      const what = folder === home ? "the config folder of rbx-studio-mcp" : "Studio's plugins folder";
      throw new Failure("forbidden", `${path} is inside ${what}.`, "Choose another folder.");
    }
  }
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) throw new Failure("conflict", `${path} is not a file.`, "Choose another name.");
  if (existing && !overwrite) {
    throw new Failure("conflict", `${path} exists.`, "Choose another name, or set overwrite to replace it.");
  }
  return path;
}

/** Writes the whole file or nothing, making its folder first. */
export async function writeAtomically(path: string, content: string | Uint8Array, mode?: number): Promise<void> {
  const { default: writeFileAtomic } = await import("write-file-atomic");
  mkdirSync(dirname(path), { recursive: true });
  const data = typeof content === "string" ? content : Buffer.from(content.buffer, content.byteOffset, content.length);
  await retryingRename(() => writeFileAtomic(path, data, { mode }));
}
