import { join } from "node:path";

export const isCompiled: boolean = /\$bunfs|~BUN/.test(Bun.main);

/** The module that this program starts from. */
export const selfEntry: string = isCompiled ? Bun.main : join(import.meta.dir, "..", "main.ts");

/** The command line that runs this program again, compiled or from source. */
export function selfCommand(...args: string[]): string[] {
  return isCompiled ? [process.execPath, ...args] : [process.execPath, selfEntry, ...args];
}
