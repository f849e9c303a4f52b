import { existsSync } from "node:fs";
import { readSettings } from "../config/settings.ts";
import { Failure } from "../contract/errors.ts";
import { clientConfigs, projectConfig } from "../install/clients.ts";
import { ConfigDocument, type ConfigFile } from "../install/config/document.ts";
import { isTable, type Table } from "../install/config/format.ts";
import { argumentsOf, ENTRY_NAME, ENTRY_NAMES, isTurnedOff, launches, listedServers, urlOf } from "../install/entry.ts";
import { commandFile, isThisProduct } from "../install/old-servers.ts";
import { oldEntries } from "../install/register.ts";
import { launchOf, type Setup } from "../install/setup.ts";
import { type Finding, fail, note, ok } from "./finding.ts";

export async function checkClients(setup: Setup): Promise<Finding[]> {
  const files = clientConfigs(setup.computer);
  const project = projectConfig(process.cwd());
  const findings = [
    ...files.flatMap((file) => checkConfig(setup, file, "install")),
    ...(existsSync(project.path) ? checkConfig(setup, project, "init") : []),
  ];
  if (files.length === 0)
    return [
      note("Clients", "None was found", "Install an MCP client and start it once, then run install."),
      ...findings,
    ];
  // A client without the entry may be the user's choice, but not every client.
  return findings.every(({ level }) => level === "note")
    ? findings.map((finding) => ({ ...finding, level: "fail" }))
    : findings;
}

function checkConfig(setup: Setup, file: ConfigFile, command: string): Finding[] {
  const { computer, settings } = setup;
  const launch = launchOf(setup);
  try {
    const document = new ConfigDocument(file);
    if (document.hasBom && file.strict) {
      const fault = `${file.path} starts with a byte order mark, so the client may read none of its servers`;
      return [fail(file.client, fault, `Run ${command}, which removes it.`)];
    }
    const ours = listedServers(document)
      .filter(({ entry }) => launches(entry, launch) || isThisProduct(entry, computer, settings.port))
      .map(({ path, entry }) => {
        const where = `${path.at(-1)} in ${file.path}`;
        const managed = ENTRY_NAMES.some((name) => Bun.deepEquals(path, [file.section, name]));
        const fault = faultIn(entry, setup, managed ? `Run ${command}.` : undefined);
        return fault ? fail(file.client, `${where} ${fault[0]}`, fault[1]) : ok(file.client, where);
      });
    const old = oldEntries(setup, document).map(({ path, server }) =>
      fail(file.client, `"${path.at(-1)}" in ${file.path} starts ${server}`, `Run ${command}, which replaces it.`),
    );
    const findings = [...ours, ...old];
    return findings.length > 0
      ? findings
      : [note(file.client, `${file.path} has no ${ENTRY_NAME} entry for this program`, `Run ${command}.`)];
  } catch (thrown) {
    const { message, hint } = Failure.from(thrown);
    return [fail(file.client, message, hint)];
  }
}

/** What is wrong with one of our entries, and its fix. `rewrite` is absent for one that no command of ours writes. */
function faultIn(entry: Table, setup: Setup, rewrite: string | undefined): [string, string] | undefined {
  const { computer, settings } = setup;
  if (isTurnedOff(entry)) return ["is turned off", "Turn it on in the client's settings."];
  if (urlOf(entry)) return undefined;
  if (!commandFile(entry, computer)) {
    const { command } = launchOf(setup);
    const byHand = entry.command === command ? "Run install." : `Set its command to ${command}.`;
    return [`starts "${entry.command ?? ""}", which does not exist`, rewrite ?? byHand];
  }
  if (!argumentsOf(entry).includes("--stdio")) return ["lacks the argument --stdio", rewrite ?? "Add it to its args."];
  const variables = Object.entries(isTable(entry.env) ? entry.env : {}).map(([name, value]) => [name, String(value)]);
  const { port, home } = readSettings({ APPDATA: computer.environment.APPDATA, ...Object.fromEntries(variables) });
  const mend = (name: string, value: string | number) => `Set ${name} to ${value} in its env.`;
  if (port !== settings.port)
    return [`uses port ${port}, not ${settings.port}`, mend("RBX_STUDIO_MCP_PORT", settings.port)];
  if (home !== settings.home) return [`uses the config folder ${home}`, mend("RBX_STUDIO_MCP_HOME", settings.home)];
  return undefined;
}
