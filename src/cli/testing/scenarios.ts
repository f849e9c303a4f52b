import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HubClient } from "../../client/client.ts";
import { hubEnvironment } from "../../client/environment.ts";
import { Failure } from "../../contract/errors.ts";
import { runScriptInPlayMode } from "../../contract/playtest.ts";
import type { TestCase } from "../../contract/testing.ts";
import { selfCommand } from "../../system/self.ts";
import { playScenario, type Scenario } from "../../testing/scenarios.ts";

function freePort(): number {
  const listener = Bun.listen({ hostname: "127.0.0.1", port: 0, socket: { data() {} } });
  const { port } = listener;
  listener.stop(true);
  return port;
}

/** Resolves with the match once a child has printed it. What it prints later is read and dropped. */
function printed({ stdout, stderr }: Bun.Subprocess<"ignore", "pipe", "pipe">, pattern: RegExp): Promise<string[]> {
  const { promise, resolve, reject } = Promise.withResolvers<string[]>();
  const read = async (stream: ReadableStream<Uint8Array>): Promise<string> => {
    let text = "";
    for await (const chunk of stream) {
      text = (text + Buffer.from(chunk)).slice(-4000);
      const match = pattern.exec(text);
      if (match) resolve(match);
    }
    return text;
  };
  Promise.all([read(stdout), read(stderr)]).then(([, complaint]) =>
    reject(new Failure("failed", `The scenarios could not start. ${complaint.trim()}`, "Fix that, and run again.")),
  );
  return promise;
}

/**
 * Scenarios are played by the plugin, as an agent's are. So they get a hub of their own for the run, on a spare port
 * and with a temporary config folder, which the user's hub and Studio never see.
 */
export async function playScenarios(
  place: string,
  scenarios: Scenario[],
  onProgress: (text: string) => void,
): Promise<TestCase[]> {
  const settings = { port: freePort(), home: mkdtempSync(join(tmpdir(), "rbx-scenarios-")) };
  const children: Bun.Subprocess[] = [];
  const start = (pattern: RegExp, ...args: string[]): Promise<string[]> => {
    const child = Bun.spawn(selfCommand(...args), { env: hubEnvironment(settings), stdio: ["ignore", "pipe", "pipe"] });
    children.unshift(child);
    return printed(child, pattern);
  };
  const end = (): void => {
    for (const child of children) child.kill("SIGKILL");
  };
  const removeHome = (): void => rmSync(settings.home, { recursive: true, force: true, maxRetries: 3 });
  process.on("exit", end).on("exit", removeHome);
  try {
    await start(/is listening/, "serve");
    const [, instance_id] = await start(/as window (\S+) on/, "headless", place, "--of-hub", "--seed", "1");
    const client = new HubClient(settings, { project: process.cwd(), searchPath: process.env.PATH });
    const tests: TestCase[] = [];
    for (const scenario of scenarios) {
      onProgress(`Scenario ${tests.length + 1}/${scenarios.length} ${scenario.name}`);
      tests.push(await playScenario(scenario, (input) => client.call(runScriptInPlayMode, { ...input, instance_id })));
    }
    return tests;
  } finally {
    process.off("exit", end).off("exit", removeHome);
    end();
    await Promise.all(children.map(({ exited }) => exited));
    removeHome();
  }
}
