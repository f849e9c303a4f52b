import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../contract/errors.ts";
import { callerPath, writeAtomically } from "../system/files.ts";
import {
  activePluginFolders,
  pluginFolders,
  rememberedPluginFolders,
  rememberPluginFolder,
} from "../system/plugin-folders.ts";
import { backupPath } from "./config/document.ts";
import { oldPlugins } from "./old-servers.ts";
import { pluginFile } from "./plugin-file.ts";
import { hasContent } from "./program.ts";
import { readReceipt, rememberPort, updateReceipt } from "./receipt.ts";
import type { Setup, Step } from "./setup.ts";

export const PLUGIN_NAME = "RbxStudioMcp.rbxm";

export const NO_STUDIO = new Failure(
  "not_found",
  "No Roblox Studio was found on this computer.",
  "If it is installed, name its plugins folder with --plugins-dir DIR. The headless command works without it.",
);

/** Where the plugin belongs: the folder given now, else those given before that hold it, else Studio's own. */
export function pluginDestinations({ computer, settings }: Setup, typed?: string): string[] {
  if (typed !== undefined) {
    const folder = callerPath(typed, process.cwd());
    if (typed.trim() === "" || statSync(folder, { throwIfNoEntry: false })?.isFile()) {
      throw new Failure(
        "invalid_argument",
        `--plugins-dir "${typed}" is not a folder.`,
        "Name Studio's plugins folder.",
      );
    }
    return [folder];
  }
  const holdsPlugin = (folder: string) => existsSync(join(folder, PLUGIN_NAME));
  const given = rememberedPluginFolders(settings.home).filter(holdsPlugin);
  const active = activePluginFolders(computer);
  return [...new Set(given.length > 0 ? [...given, ...active.filter(holdsPlugin)] : active)];
}

export async function installPlugin(setup: Setup, typed: string | undefined, keepOld: boolean): Promise<Step[]> {
  const { settings } = setup;
  const folders = pluginDestinations(setup, typed);
  const steps: Step[] = [];
  for (const folder of folders) {
    const path = join(folder, PLUGIN_NAME);
    // Building the file makes the key, which a dry run must not do.
    if (existsSync(join(settings.home, "plugin-key")) && hasContent(path, await pluginFile(settings))) {
      steps.push({ summary: `Studio plugin: ${path} is up to date` });
      continue;
    }
    steps.push({
      summary: `Studio plugin: ${existsSync(path) ? "replace" : "add"} ${path}`,
      async apply() {
        if (typed !== undefined) rememberPluginFolder(settings.home, folder);
        await writeAtomically(path, await pluginFile(settings), 0o600);
        await rememberPort(settings);
        return undefined;
      },
    });
  }
  const old = oldPlugins(folders);
  return [...steps, ...old.map((path) => (keepOld ? { summary: `Old plugin: keep ${path}` } : setAside(setup, path)))];
}

function setAside({ settings: { home } }: Setup, path: string): Step {
  return {
    summary: `Old plugin: set aside ${path}`,
    displaces: true,
    async apply() {
      const backup = backupPath(home, path);
      await writeAtomically(backup, readFileSync(path));
      await updateReceipt(home, (receipt) => {
        receipt.plugins = [...receipt.plugins.filter((plugin) => plugin.path !== path), { path, backup }];
      });
      rmSync(path);
      return `Moved to ${backup}`;
    },
  };
}

export function removePlugin(setup: Setup, typed: string | undefined): Step[] {
  const { home } = setup.settings;
  const folders = typed === undefined ? pluginFolders(home, setup.computer) : pluginDestinations(setup, typed);
  const removals = folders
    .map((folder) => join(folder, PLUGIN_NAME))
    .filter((path) => existsSync(path))
    .map(
      (path): Step => ({
        summary: `Studio plugin: remove ${path}`,
        apply: async () => void rmSync(path, { force: true }),
      }),
    );
  const returns = readReceipt(home)
    .plugins.filter(({ path, backup }) => existsSync(backup) && !existsSync(path))
    .map(
      ({ path, backup }): Step => ({
        summary: `Old plugin: put back ${path}`,
        async apply() {
          await writeAtomically(path, readFileSync(backup));
          rmSync(backup);
          return undefined;
        },
      }),
    );
  return [...removals, ...returns];
}

/** It may be off at first, and no program outside Studio can read it. */
export const RUN_MODES_SETTING =
  'For playtests, turn on "Load User Plugins In Run Modes" in File > Studio Settings > Studio.';
