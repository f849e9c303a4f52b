import { mkdirSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import scenarioFile from "../examples/coin-run/coin-run.scenarios.json";
import { HubClient } from "../src/client/client.ts";
import { hubUrl, readSettings } from "../src/config/settings.ts";
import { runScriptInPlayMode } from "../src/contract/playtest.ts";
import { getConnectedInstances } from "../src/contract/windows.ts";
import { BINARY, build } from "./build.ts";

const settings = readSettings();

function cli(...args: string[]): string {
  const { stdout, success } = Bun.spawnSync([BINARY, ...args], { stderr: "inherit" });
  if (success) return stdout.toString().trim();
  console.error(stdout.toString());
  process.exit(1);
}

/** Opens the example place in the background, unless an earlier run left it open. Returns its window's id. */
async function openExample(): Promise<string> {
  const find = async (): Promise<string | undefined> => {
    const { instances } = await new HubClient(settings).call(getConnectedInstances, {});
    return instances.find(({ headless, placeName }) => headless && placeName === "Example")?.id;
  };
  let id = await find();
  if (id) return id;
  mkdirSync(settings.home, { recursive: true });
  const logFile = join(settings.home, "example.log");
  const log = openSync(logFile, "w");
  const child = Bun.spawn([BINARY, "headless", "--name", "Example"], { stdio: ["ignore", log, log], detached: true });
  child.unref();
  for (; !id && child.exitCode === null; id = await find()) await Bun.sleep(100);
  if (!id) throw new Error(`The example place did not open:\n${readFileSync(logFile, "utf8")}`);
  console.log(`The example place is open without Studio, as process ${child.pid}. Close it with: kill ${child.pid}`);
  return id;
}

/** Plays the example's first scenario, and keeps the picture of its last frame. */
async function playScenario(window: string): Promise<string> {
  const [{ name, actions, check }] = scenarioFile.scenarios;
  const input = { actions: actions as never, code: check, screenshot: true, instance_id: window };
  const { verdict, image } = await new HubClient(settings).call(runScriptInPlayMode, input);
  const picture = join(BINARY, "..", "example.png");
  await Bun.write(picture, Uint8Array.fromBase64(image?.base64 ?? ""));
  return `A player tried the scenario "${name}". Verdict: ${verdict}. The last frame is in ${picture}`;
}

console.log("Building…");
await build();
console.log(cli("start"));
const id = await openExample();
const call = JSON.stringify({ code: "return workspace:GetChildren()", instance_id: id });
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => /^RBX_STUDIO_MCP_(PORT|HOME)$/.test(name)),
);
const entry = { command: BINARY, args: ["--stdio"], ...(Object.keys(env).length > 0 && { env }) };
console.log(`
$ rbx-studio-mcp call run_code '${call}'
${cli("call", "run_code", call)}

${await playScenario(id)}

Next, with curl:

  curl -H "Authorization: Bearer $("${BINARY}" token)" "${hubUrl(settings)}/v1/tree?instance_id=${id}"

Or give your MCP client this entry:

${JSON.stringify({ mcpServers: { Roblox_Studio: entry } }, null, 2)}

To use real Studio, run "${BINARY}" install. To stop the hub, run "${BINARY}" stop.`);
