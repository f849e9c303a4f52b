import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pluginKey } from "../config/secrets.ts";
import { VERSION } from "../contract/version.ts";
import { oldPlugins } from "../install/old-servers.ts";
import { installedPluginSettings } from "../install/plugin-file.ts";
import { NO_STUDIO, PLUGIN_NAME, pluginDestinations, RUN_MODES_SETTING } from "../install/plugins.ts";
import type { Setup } from "../install/setup.ts";
import { namesIn } from "../system/computer.ts";
import { type Finding, fail, note, ok } from "./finding.ts";

/** Far above our plugin's size; larger files are other people's and not worth parsing. */
const LARGEST_COPY = 4 * 2 ** 20;

export async function checkPlugin(setup: Setup, typed: string | undefined): Promise<Finding[]> {
  const folders = pluginDestinations(setup, typed);
  if (folders.length === 0) return [note("Plugin", NO_STUDIO.message, NO_STUDIO.hint)];
  const findings: Finding[] = [];
  for (const folder of folders) {
    const path = join(folder, PLUGIN_NAME);
    const fault = faultIn(path, setup);
    const command = `install-plugin${typed === undefined ? "" : ` --plugins-dir "${folder}"`}`;
    findings.push(
      fault
        ? fail("Plugin", `${path} ${fault}`, `Run ${command}, then restart Studio.`)
        : ok("Plugin", `${VERSION} at ${path}`),
    );
    for (const name of namesIn(folder).filter((name) => name !== PLUGIN_NAME && /\.rbxm$/i.test(name))) {
      const copy = join(folder, name);
      const file = statSync(copy, { throwIfNoEntry: false });
      if (file?.isFile() && file.size < LARGEST_COPY && installedPluginSettings(readFileSync(copy))) {
        findings.push(
          fail("Plugin", `${copy} is a second copy, and Studio loads both`, "Delete it, then restart Studio."),
        );
      }
    }
    for (const old of oldPlugins([folder])) {
      findings.push(
        fail("Old plugin", `${old} belongs to a server that this one replaces`, `Run ${command}, which sets it aside.`),
      );
    }
  }
  return [...findings, note("Playtests", RUN_MODES_SETTING)];
}

function faultIn(path: string, { settings }: Setup): string | undefined {
  if (!existsSync(path)) return "is missing";
  const plugin = installedPluginSettings(readFileSync(path));
  if (!plugin) return "is damaged";
  if (plugin.version !== VERSION) return `is version ${plugin.version}, but this program is ${VERSION}`;
  if (plugin.port !== settings.port) return `uses port ${plugin.port}, but the hub uses ${settings.port}`;
  return plugin.key === pluginKey(settings.home) ? undefined : `holds another key than ${settings.home}`;
}
