import {
  closeSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  openSync,
  readSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { Failure } from "../../contract/errors.ts";
import { namesIn } from "../../system/computer.ts";
import { renamePatiently } from "../../system/renaming.ts";
import { keepIn, keepingFolders, timeStamp } from "./kept-files.ts";

const PIECE_BYTES = 1 << 20;
const BACKUPS_PER_FILE = 5;
/** Marks a backup of work that no window had seen. Those are never removed. */
const UNSEEN = "unseen-";

/** Changes whenever the file's bytes do. Nothing where there is no file. */
export function fingerprintOf(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const descriptor = openSync(path, "r");
  try {
    const piece = new Uint8Array(PIECE_BYTES);
    let hash = 0n;
    for (let length = readSync(descriptor, piece); length > 0; length = readSync(descriptor, piece)) {
      hash = Bun.hash.wyhash(piece.subarray(0, length), hash);
    }
    return hash.toString(36);
  } finally {
    closeSync(descriptor);
  }
}

export function unseenWork(path: string, wasSeen: boolean): Failure {
  return new Failure(
    "conflict",
    `${path} ${wasSeen ? "has changed on disk since this window read or wrote it" : "holds a place that this window has not seen"}. Nothing was saved, and the edits are still here.`,
    "Save under another name and compare the two. Or use force, which replaces it and keeps it as a backup.",
  );
}

export interface Replacement {
  /** The fingerprint of the file as the window last read or wrote it. */
  seen: string | undefined;
  force: boolean | undefined;
  home: string;
}

/** Writes the file whole, unless that would replace work that the window has not seen. */
export async function replaceSafely(
  path: string,
  bytes: Uint8Array,
  { seen, force, home }: Replacement,
): Promise<{ fingerprint: string; backup?: string }> {
  const { lock } = await import("proper-lockfile");
  // Studio has its own use for NAME.lock.
  const hidden = join(dirname(path), `.${basename(path)}`);
  const draft = `${hidden}.${process.pid}.saving`;
  mkdirSync(dirname(path), { recursive: true });
  let release: (() => Promise<void>) | undefined;
  try {
    writeFileSync(draft, bytes, { flush: true, mode: statSync(path, { throwIfNoEntry: false })?.mode });
    const fingerprint = fingerprintOf(draft) as string;
    const retries = { retries: 150, factor: 1, minTimeout: 100 };
    release = await lock(path, { realpath: false, lockfilePath: `${hidden}.saving`, retries, onCompromised() {} });
    const present = fingerprintOf(path);
    if (present === fingerprint) return { fingerprint };
    const isUnseen = present !== undefined && present !== seen;
    if (isUnseen && !force) throw unseenWork(path, seen !== undefined);
    const backup = present === undefined ? undefined : await backUp(path, home, isUnseen);
    renamePatiently(draft, path);
    return { fingerprint, backup };
  } finally {
    rmSync(draft, { force: true });
    await release?.().catch(() => {});
  }
}

function backUp(path: string, home: string, isUnseen: boolean): Promise<string> {
  const ending = `-${Bun.hash.xxHash32(path).toString(36)}-${basename(path).slice(-100)}`;
  return keepIn(keepingFolders(home, "place-backups", path), async (folder) => {
    const backup = join(folder, `${isUnseen ? UNSEEN : ""}${timeStamp()}${ending}`);
    try {
      copyFileSync(path, backup);
    } catch (error) {
      rmSync(backup, { force: true });
      throw error;
    }
    const routine = namesIn(folder).filter((name) => name.endsWith(ending) && !name.startsWith(UNSEEN));
    for (const name of routine.slice(0, -BACKUPS_PER_FILE)) rmSync(join(folder, name), { force: true });
    return backup;
  });
}
