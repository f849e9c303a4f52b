import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** The facts that decide where Studio and the MCP clients keep their files. */
export interface Computer {
  platform: NodeJS.Platform;
  userHome: string;
  environment: Record<string, string | undefined>;
}

export function thisComputer(): Computer {
  return { platform: process.platform, userHome: homedir(), environment: process.env };
}

export function localAppData({ environment, userHome }: Computer): string {
  return environment.LOCALAPPDATA || join(userHome, "AppData", "Local");
}

/** Where desktop programs keep their settings. */
export function settingsRoot({ platform, environment, userHome }: Computer): string {
  if (platform === "win32") return environment.APPDATA || join(userHome, "AppData", "Roaming");
  if (platform === "darwin") return join(userHome, "Library", "Application Support");
  return environment.XDG_CONFIG_HOME || join(userHome, ".config");
}

/** The names in a folder; none where it is absent or closed to this user, which only a write there needs to report. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}
