import { existsSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import { Failure } from "../../contract/errors.ts";
import { isInside, realPath } from "../../system/files.ts";
import { globMatcher } from "./path-rules.ts";

const MOST_ENTRIES = 100_000;

export interface Listed {
  path: string;
  /** A link to something outside the folder. */
  leadsOut: boolean;
}

/** The files under the real path `folder` that match `glob`, sorted. Linked folders are not entered. */
export async function listFolder(folder: string, glob: string): Promise<Listed[]> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Failure("not_found", `${folder} is not a folder.`, "Check the path.");
  }
  const segments = glob.split(/[\\/]/);
  if (glob === "" || isAbsolute(glob) || segments.includes("..")) {
    throw new Failure("invalid_argument", `The glob "${glob}" does not stay inside folder.`, "Write it like **/*.png.");
  }
  const matches = globMatcher(glob, false);
  const deepest = glob.includes("**") ? Number.POSITIVE_INFINITY : segments.length;
  const namesHidden = /[\\/{,]\./.test(`/${glob}`);

  const files: string[] = [];
  const links: string[] = [];
  const folders = [{ prefix: "", depth: 1 }];
  let seen = 0;
  for (const { prefix, depth } of folders) {
    const entries = await readdir(join(folder, prefix), { withFileTypes: true });
    seen += entries.length;
    if (seen > MOST_ENTRIES) {
      throw new Failure("too_large", `${folder} holds more than ${MOST_ENTRIES} entries.`, "Name a folder further in.");
    }
    for (const entry of entries) {
      const relative = prefix + entry.name;
      if (!entry.isDirectory()) {
        if (matches(relative)) (entry.isSymbolicLink() ? links : files).push(relative);
      } else if (depth < deepest && (namesHidden || !entry.name.startsWith("."))) {
        folders.push({ prefix: `${relative}/`, depth: depth + 1 });
      }
    }
  }

  const listed = new Set(files.map((relative) => join(folder, relative)));
  for (const link of links.sort()) {
    const target = realPath(join(folder, link));
    if (listed.has(target) || (existsSync(target) && statSync(target).isDirectory())) continue;
    listed.add(target);
    files.push(link);
  }
  return files.sort().map((relative) => {
    const path = join(folder, relative);
    return { path, leadsOut: !isInside(folder, realPath(path)) };
  });
}
