import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { jsonIn } from "../../contract/json.ts";
import { namesIn } from "../../system/computer.ts";
import { writeAtomically } from "../../system/files.ts";
import { hasEnded } from "../../system/processes.ts";
import { keepingFolders } from "./kept-files.ts";

/** Stored beside a recovery file, under its name plus `.json`. */
export interface Origin {
  version: 1;
  /** The file that the window was opened from, and its fingerprint as the window last saw it. */
  file?: string;
  seen?: string;
  pid: number;
}

/** A place with edits that a window never saved. */
export interface RecoveryFile extends Partial<Origin> {
  path: string;
}

export const recoveryFolders = (home: string, file: string | undefined): [string, string] =>
  keepingFolders(home, "recovery", file);

/** The recovery files of windows that have ended, oldest first for each place. `file` says where else to look. */
export function abandonedEdits(home: string, file?: string): RecoveryFile[] {
  return recoveryFolders(home, file)
    .flatMap((folder) =>
      namesIn(folder)
        .filter((name) => /\.rbxlx?$/.test(name))
        .map((name) => join(folder, name)),
    )
    .map((path): RecoveryFile => ({ ...originOf(path), path }))
    .filter(({ pid }) => pid === undefined || hasEnded(pid));
}

function originOf(path: string): Origin | undefined {
  try {
    return jsonIn(readFileSync(`${path}.json`)) as Origin;
  } catch {
    // It is an ordinary place file all the same.
    return undefined;
  }
}

export async function writeRecoveryFile(path: string, bytes: Uint8Array, origin: Origin): Promise<void> {
  await writeAtomically(`${path}.json`, JSON.stringify(origin), 0o600);
  await writeAtomically(path, bytes, 0o600);
}

export function removeRecoveryFile(path: string): void {
  for (const each of [path, `${path}.json`]) rmSync(each, { force: true });
}
