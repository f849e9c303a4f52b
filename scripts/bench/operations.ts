// Each operation through REST, MCP and the command line, on a small place and a large one.
import { copyFileSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { OPERATIONS } from "../../src/contract/index.ts";
import { openHeadless } from "../../test/support/headless.ts";
import { type Json, startHub, textOf } from "../../test/support/hub.ts";
import { largePlace } from "../../test/support/large-place.ts";
import { SAMPLES, SETUP } from "./operations/samples.ts";
import { figure, information, millisecondsOf, type Row } from "./report/figures.ts";

const LARGE_INSTANCES = 30_000;
/** One name for all three ways in, so that `undo` finds the step before it. */
const CLIENT = "bench";

/** The largest place in the folder that RBX_BENCH_GAMES names, if it is set. */
function largestGame(): string | undefined {
  const folder = process.env.RBX_BENCH_GAMES;
  const files = folder
    ? readdirSync(folder)
        .filter((name) => name.endsWith(".rbxl"))
        .map((name) => join(folder, name))
    : [];
  return files.sort((a, b) => statSync(b).size - statSync(a).size)[0];
}

function peakMegabytes(pid: number): Promise<string> {
  return Bun.file(`/proc/${pid}/status`)
    .text()
    .then(
      (text) => `${figure(Number(/VmHWM:\s*(\d+)/.exec(text)?.[1]) / 1000)} MB`,
      () => "not known on this system",
    );
}

/** By operation, its three times and the size of its reply. `prepare` writes the place, and returns its arguments. */
async function timesOn(prepare: (project: string) => Promise<string[]>): Promise<Map<string, string>> {
  const hub = await startHub({ env: { RBX_CLIENT: CLIENT } });
  const window = await openHeadless(hub, [...(await prepare(hub.project)), "--place-id", "1"]);
  const results = new Map<string, string>();
  try {
    await window.run(SETUP);
    const mcp = await hub.mcp();
    let characters = 0;
    const rest = (tool: string, input: Json): Promise<unknown> =>
      hub.call(tool, input, { headers: { "x-rbx-client": CLIENT } });
    const ways = [
      rest,
      async (name: string, input: Json): Promise<void> => {
        const reply = await mcp.callTool({ name, arguments: input });
        if (reply.isError) throw new Error(`${name}: ${textOf(reply)}`);
        characters = textOf(reply).length;
      },
      async (tool: string, input: Json): Promise<void> => {
        const { code, stdout } = await hub.cli(["call", tool, JSON.stringify(input)]);
        if (code !== 0) throw new Error(`${tool}: ${stdout}`);
      },
    ];
    for (const [tool, sample] of Object.entries(SAMPLES)) {
      // The first call loads the operation's code, and is left out.
      await rest(tool, sample(0));
      const times: number[] = [];
      for (const [index, way] of ways.entries()) times.push(await millisecondsOf(() => way(tool, sample(index + 1))));
      results.set(tool, `${times.map(figure).join(" / ")} ms, ${figure(characters)} characters`);
    }
    const { pid } = (await (await fetch(`${hub.url}/identity`)).json()) as { pid: number };
    results.set("Peak memory", `window ${await peakMegabytes(window.pid)}, hub ${await peakMegabytes(pid)}`);
  } finally {
    await window.stop("SIGKILL");
    await hub.close();
  }
  return results;
}

export async function measure(): Promise<Row[]> {
  const game = largestGame();
  const small = await timesOn(async () => []);
  const large = await timesOn(async (project) => {
    if (game) copyFileSync(game, join(project, "large.rbxl"));
    else await Bun.write(join(project, "large.rbxl"), largePlace(LARGE_INSTANCES));
    return ["large.rbxl"];
  });
  const untimed = OPERATIONS.filter(({ name, tool }) => tool !== false && !SAMPLES[name]).map(({ name }) => name);
  return [
    information(
      "REST / MCP / command line, and the MCP reply",
      `the example place; ${game ? basename(game) : `${figure(LARGE_INSTANCES)} generated instances`}`,
    ),
    ...[...small].map(([tool, value]) => information(tool, `${value}; ${large.get(tool)}`)),
    information("Not in this section", untimed.join(", ")),
  ];
}
