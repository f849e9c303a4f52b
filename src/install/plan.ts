import { isOutdated, probeHub, stopHub } from "../client/lifecycle.ts";
import { Failure } from "../contract/errors.ts";
import { VERSION } from "../contract/version.ts";
import { clientConfigs } from "./clients.ts";
import { installPlugin, NO_STUDIO, removePlugin } from "./plugins.ts";
import { installProgram, linkProgram, removeProgram } from "./program.ts";
import { readReceipt } from "./receipt.ts";
import { register } from "./register.ts";
import { programPath, type Setup, type Step } from "./setup.ts";
import { unregister } from "./unregister.ts";

export interface Choices {
  clients?: string[];
  pluginsDir?: string;
  keepOld?: boolean;
}

export interface TypedChoices {
  client?: string[];
  pluginsDir?: string;
}

export function choicesFrom(values: TypedChoices): Choices {
  const clients = values.client?.flatMap((list) => list.split(",")).map((name) => name.trim().toLowerCase());
  return { clients, pluginsDir: values.pluginsDir };
}

const caveat = (summary: string): Step => ({ summary, caveat: true });
const NO_CLIENT = caveat("MCP clients: none found. Install one and start it once, then run this again.");

export async function planInstall(setup: Setup, { clients, pluginsDir, keepOld = false }: Choices): Promise<Step[]> {
  const files = clientConfigs(setup.computer, clients);
  const plugin = await installPlugin(setup, pluginsDir, keepOld);
  return [
    installProgram(setup),
    ...linkProgram(setup),
    ...(plugin.length > 0 ? plugin : [caveat(`Studio plugin: ${NO_STUDIO.message} ${NO_STUDIO.hint}`)]),
    ...(files.length > 0 ? files.map((file) => register(setup, file, keepOld)) : [NO_CLIENT]),
    ...(await upgradeHub(setup)),
  ];
}

/** With `clients`, only their entries go. */
export async function planUninstall(setup: Setup, { clients, pluginsDir }: Choices): Promise<Step[]> {
  const { computer, settings } = setup;
  if (clients) return unregister(setup, clientConfigs(computer, clients));
  const files = [...readReceipt(settings.home).configs.map(({ file }) => file), ...clientConfigs(computer)];
  const running = (await probeHub(settings)).state === "running";
  const clientSteps = unregister(setup, [...new Map(files.map((file) => [file.path, file])).values()]);
  const unfinished = clientSteps.some(({ problem }) => problem);
  return [
    ...clientSteps,
    ...removePlugin(setup, pluginsDir),
    ...(running ? [{ summary: "Hub: stop it", apply: async () => void (await stopHub(settings)) }] : []),
    ...(unfinished ? [{ summary: "Program: stays, so that you can run uninstall again" }] : removeProgram(setup)),
  ];
}

async function upgradeHub({ computer, settings, executable }: Setup): Promise<Step[]> {
  const hub = await probeHub(settings);
  if (hub.state === "foreign") {
    const fix = "Close the MCP clients that run an old server, and run `rbx-mcp-hub stop` if you use that one.";
    return [caveat(`Port ${settings.port}: another program holds it, so the hub cannot start. ${fix}`)];
  }
  if (hub.state === "absent" || !executable || hub.identity.version === VERSION) return [];
  if (!isOutdated(hub.identity)) return [caveat(`Hub: the newer ${hub.identity.version} goes on until you run stop`)];
  const apply = async (): Promise<string | undefined> => {
    // Started from the installed copy, so that the download can be deleted.
    const env = {
      ...computer.environment,
      RBX_STUDIO_MCP_PORT: String(settings.port),
      RBX_STUDIO_MCP_HOME: settings.home,
    };
    const start = Bun.spawn([programPath(computer), "start"], { env, stdout: "ignore", stderr: "pipe" });
    if ((await start.exited) !== 0) {
      throw new Failure("failed", `The hub was not upgraded. ${(await start.stderr.text()).trim()}`, "Run doctor.");
    }
    const now = await probeHub(settings);
    const busy = now.state === "running" && now.identity.version !== VERSION;
    return busy ? "The old hub is busy. It is replaced once it is idle and a client has restarted." : undefined;
  };
  return [{ summary: `Hub: replace the running ${hub.identity.version} with ${VERSION}`, apply }];
}
