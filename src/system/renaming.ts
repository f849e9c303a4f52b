import { renameSync } from "node:fs";

/** Windows refuses a rename while a virus scanner or an indexer has the file open, which is never for long. */
const PAUSES_MILLISECONDS = [10, 20, 40, 80, 160, 320, 640];

function mayPass(error: unknown): boolean {
  const { syscall, code = "" } = error as NodeJS.ErrnoException;
  return syscall === "rename" && ["EPERM", "EBUSY", "EACCES"].includes(code);
}

export function renamePatiently(from: string, to: string, rename = renameSync): void {
  for (const pause of PAUSES_MILLISECONDS) {
    try {
      rename(from, to);
      return;
    } catch (error) {
      if (!mayPass(error)) throw error;
      Bun.sleepSync(pause);
    }
  }
  rename(from, to);
}

/** Repeats work that ends in a rename. */
export async function retryingRename(work: () => Promise<void>): Promise<void> {
  for (const pause of PAUSES_MILLISECONDS) {
    try {
      return await work();
    } catch (error) {
      if (!mayPass(error)) throw error;
      await Bun.sleep(pause);
    }
  }
  return work();
}
