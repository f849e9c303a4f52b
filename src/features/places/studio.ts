import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../../contract/errors.ts";
import { type Computer, localAppData, namesIn } from "../../system/computer.ts";

/** Where Roblox documents Studio's executable, else a command of that name, such as a script that starts Vinegar. */
export function findStudio(computer: Computer, searchPath: string | undefined): string {
  const versions = join(localAppData(computer), "Roblox", "Versions");
  const usual =
    computer.platform === "darwin"
      ? ["/Applications/RobloxStudio.app/Contents/MacOS/RobloxStudio"]
      : namesIn(versions).map((version) => join(versions, version, "RobloxStudioBeta.exe"));
  const [newest] = usual.filter((path) => existsSync(path)).sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  const found = newest ?? Bun.which("RobloxStudio", { PATH: searchPath ?? "" });
  if (found) return found;
  const hint = "Leave out studio to open it headless, or ask the user to open it in Studio.";
  throw new Failure("unavailable", "Roblox Studio is not in its usual folder, nor on PATH as RobloxStudio.", hint);
}
