import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Where backups or recovery files go: the config folder or, when that is full, a folder beside the place. */
export function keepingFolders(home: string, kind: string, placePath: string | undefined): [string, string] {
  return [join(home, kind), join(placePath ? dirname(placePath) : process.cwd(), ".rbx-studio-mcp", kind)];
}

/** Runs `write` with the first folder that takes the file. */
export async function keepIn<Result>(
  [usual, spare]: [string, string],
  write: (folder: string) => Promise<Result>,
): Promise<Result> {
  try {
    mkdirSync(usual, { recursive: true, mode: 0o700 });
    return await write(usual);
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    mkdirSync(spare, { recursive: true });
    writeFileSync(join(spare, ".gitignore"), "*\n");
    return write(spare);
  }
}

/** The time, in a form that sorts and that every file system takes. */
export const timeStamp = (): string => new Date().toISOString().replaceAll(":", "-");
