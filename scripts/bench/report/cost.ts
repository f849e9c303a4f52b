import { join } from "node:path";

/** Runs in a small process of its own, since a child's peak memory starts from its parent's. */
const TIMER = `
  const started = performance.now();
  const { exitCode, resourceUsage } = Bun.spawnSync(JSON.parse(process.argv.at(-1)), { stderr: "inherit" });
  console.log(JSON.stringify({ seconds: (performance.now() - started) / 1000, megabytes: resourceUsage.maxRSS / 1e6 }));
  process.exitCode = exitCode ?? 1;`;

export interface Cost {
  seconds: number;
  megabytes: number;
}

/** From starting a command to its exit: the median time and the peak memory. */
export function costOfCommand(words: string[], folder: string, count: number): Cost {
  const runs = Array.from({ length: count }, (): Cost => {
    const env = { ...process.env, RBX_STUDIO_MCP_HOME: join(folder, "config") };
    const command = JSON.stringify(words);
    const { stdout, stderr, success } = Bun.spawnSync([process.execPath, "-e", TIMER, command], { env });
    if (!success) throw new Error(`The run failed: ${stderr}`);
    return JSON.parse(stdout.toString());
  });
  return {
    seconds: runs.map(({ seconds }) => seconds).sort((a, b) => a - b)[count >> 1],
    megabytes: Math.max(...runs.map(({ megabytes }) => megabytes)),
  };
}

export const spelled = ({ seconds, megabytes }: Cost): string => `${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`;
