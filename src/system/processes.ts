import { existsSync, readFileSync } from "node:fs";

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Slower than `isRunning`, and also true for a process that has died and that its parent has not yet collected. */
export function hasEnded(pid: number): boolean {
  const stat = `/proc/${pid}/stat`;
  return !isRunning(pid) || (existsSync(stat) && /\) Z /.test(readFileSync(stat, "utf8")));
}
