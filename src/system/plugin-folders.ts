import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { release } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { type Computer, localAppData, namesIn, thisComputer } from "./computer.ts";

const REMEMBERED = "plugin-folders.txt";
const STUDIO_SETTINGS = "GlobalSettings_13.xml";

interface Studio {
  /** The folder that it uses unless the user chose another. */
  standard: string;
  chosen?: string;
  present: boolean;
}

/** Every folder from which Studio may load plugins on this computer. */
export function pluginFolders(home: string, computer: Computer = thisComputer()): string[] {
  const known = studios(computer).flatMap(({ standard, chosen }) => (chosen ? [chosen, standard] : [standard]));
  return [...new Set([...rememberedPluginFolders(home), ...known])];
}

/** The folder that each Studio on this machine loads plugins from now. */
export function activePluginFolders(computer: Computer): string[] {
  return studios(computer).flatMap(({ standard, chosen, present }) => (present ? [chosen ?? standard] : []));
}

/** The folders that were given with --plugins-dir. */
export function rememberedPluginFolders(home: string): string[] {
  const file = join(home, REMEMBERED);
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
  return lines.map((line) => line.trim()).filter((line) => isAbsolute(line));
}

export function rememberPluginFolder(home: string, folder: string): void {
  if (rememberedPluginFolders(home).includes(folder)) return;
  mkdirSync(home, { recursive: true, mode: 0o700 });
  appendFileSync(join(home, REMEMBERED), `\n${folder}`);
}

function studios(computer: Computer): Studio[] {
  const { platform, userHome } = computer;
  if (platform === "win32") return [windowsStudio(localAppData(computer), resolve)];
  const documents = join(userHome, "Documents", "Roblox", "Plugins");
  if (platform === "darwin") {
    return [{ standard: documents, chosen: chosenFolder(join(userHome, "Library", "Roblox"), resolve), present: true }];
  }
  return [
    ...wslStudios(computer),
    ...vinegarStudios(computer),
    { standard: documents, present: existsSync(documents) },
  ];
}

function windowsStudio(appData: string, toLocal: (path: string) => string | undefined): Studio {
  const roblox = join(appData, "Roblox");
  return { standard: join(roblox, "Plugins"), chosen: chosenFolder(roblox, toLocal), present: true };
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** Studio's PluginsDir setting, where it names a folder that exists. */
function chosenFolder(settingsFolder: string, toLocal: (path: string) => string | undefined): string | undefined {
  const file = join(settingsFolder, STUDIO_SETTINGS);
  if (!existsSync(file)) return undefined;
  const written = /<QDir name="PluginsDir">((?:\/|[A-Za-z]:)[^<]*)</.exec(readFileSync(file, "utf8"))?.[1];
  const folder = written && toLocal(written.replace(/&(\w+);/g, (whole, name) => ENTITIES[name] ?? whole));
  return folder && existsSync(folder) ? folder : undefined;
}

function wslStudios({ environment }: Computer): Studio[] {
  if (!environment.WSL_DISTRO_NAME && !/microsoft/i.test(release())) return [];
  const output = (name: string, args: string[], encoding: BufferEncoding): string | undefined => {
    const program = Bun.which(name, { PATH: `${environment.PATH}:/usr/bin:/mnt/c/Windows/System32` });
    if (!program) return undefined;
    const { success, stdout } = Bun.spawnSync([program, ...args], { env: environment, timeout: 10_000 });
    return success ? stdout.toString(encoding).trim() : undefined;
  };
  const toLocal = (path: string) => output("wslpath", ["-u", path], "utf8");
  // With /u the answer is UTF-16, so a user name outside the console's code page survives.
  const variables = output("cmd.exe", ["/d", "/u", "/c", "set", "LOCALAPPDATA"], "utf16le");
  const windowsPath = /^LOCALAPPDATA=(.+)$/im.exec(variables ?? "")?.[1];
  const appData = windowsPath && toLocal(windowsPath);
  return appData ? [windowsStudio(appData, toLocal)] : [];
}

function vinegarStudios({ userHome, environment }: Computer): Studio[] {
  const roots = [
    join(userHome, ".var", "app", "org.vinegarhq.Vinegar", "data", "vinegar"),
    join(environment.XDG_DATA_HOME || join(userHome, ".local", "share"), "vinegar"),
  ];
  return roots.flatMap((root) => {
    const users = join(root, "prefixes", "studio", "drive_c", "users");
    const appData = [join(root, "appdata"), ...namesIn(users).map((user) => join(users, user, "AppData", "Local"))];
    return appData.map((folder) => ({
      standard: join(folder, "Roblox", "Plugins"),
      present: existsSync(join(folder, "Roblox")),
    }));
  });
}
