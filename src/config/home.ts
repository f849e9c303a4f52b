import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { PRODUCT } from "../contract/version.ts";

type Environment = Record<string, string | undefined>;

/** The config folder where no variable names one. */
export function usualHome(platform: NodeJS.Platform, userHome: string, environment: Environment): string {
  if (platform === "darwin") return join(userHome, "Library", "Application Support", PRODUCT);
  // XDG_CONFIG_HOME is left out: MCP clients strip it, so an adapter and a shell would disagree on the token.
  const home = join(userHome, ".config", PRODUCT);
  // A sandboxed client, as Claude Desktop is on Windows, writes to a private copy of AppData.
  return platform === "win32" && !existsSync(home) ? movedOutOfAppData(home, userHome, environment) : home;
}

/** Moves what earlier versions kept in AppData. While that is in use and cannot move, it stays the config folder. */
function movedOutOfAppData(home: string, userHome: string, environment: Environment): string {
  const roaming = join(environment.APPDATA || join(userHome, "AppData", "Roaming"), PRODUCT);
  const packages = join(environment.LOCALAPPDATA || join(userHome, "AppData", "Local"), "Packages");
  const privateCopies = (existsSync(packages) ? readdirSync(packages) : [])
    .filter((name) => name.startsWith("Claude_"))
    .map((name) => join(packages, name, "LocalCache", "Roaming", PRODUCT));
  const [old, ...others] = [roaming, ...privateCopies].filter((folder) => existsSync(folder));
  if (!old) return home;
  try {
    mkdirSync(dirname(home), { recursive: true });
    move(old, home);
    for (const other of others) cpSync(other, home, { recursive: true, force: false });
    // Clients that still run the earlier version, and the paths of backups in our records, lead to the old place.
    symlinkSync(home, old, "junction");
  } catch {
    // Either it is in use, or another process has just moved it.
  }
  return existsSync(home) ? home : old;
}

function move(from: string, to: string): void {
  try {
    renameSync(from, to);
  } catch (error) {
    // AppData may be on another drive.
    if ((error as NodeJS.ErrnoException).code !== "EXDEV") throw error;
    const [aside, draft] = [`${from}.moved`, `${to}.${process.pid}`];
    try {
      cpSync(from, draft, { recursive: true });
      renameSync(from, aside);
      renameSync(draft, to);
      rmSync(aside, { recursive: true });
    } finally {
      if (existsSync(from)) rmSync(draft, { recursive: true, force: true });
    }
  }
}
