import { dirname } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { Failure } from "../../contract/errors.ts";
import type { HubCall } from "../../hub/calls/context.ts";
import { findRojo } from "./find.ts";

const MOST_OUTPUT_BYTES = 128 * 1024 * 1024;

/** Runs Rojo beside the project file, where a tool manager's shim looks for its own. Returns what it printed. */
export async function runRojo(
  command: "sourcemap" | "build",
  projectFile: string,
  options: string[],
  seconds: number,
  { caller, signal }: HubCall,
): Promise<string> {
  const rojo = findRojo(caller.searchPath);
  if (!rojo) {
    const hint = "Install Rokit, then run `rokit add rojo-rbx/rojo` in the project. See https://rojo.space.";
    throw new Failure("unavailable", "Rojo is not on PATH, nor in the folders of Rokit, Aftman or Foreman.", hint);
  }
  const stop = AbortSignal.any([signal, AbortSignal.timeout(seconds * 1000)]);
  const child = Bun.spawn([rojo, command, projectFile, ...options], {
    cwd: dirname(projectFile),
    env: { ...process.env, PATH: caller.searchPath ?? process.env.PATH },
    stdio: ["ignore", "pipe", "pipe"],
    signal: stop,
    killSignal: "SIGKILL",
    maxBuffer: MOST_OUTPUT_BYTES,
    windowsHide: true,
  });
  const printed = Promise.all([child.stdout.text(), child.stderr.text()]);
  const code = await child.exited;
  signal.throwIfAborted();
  if (stop.aborted) {
    throw new Failure("timeout", `rojo ${command} was stopped after ${seconds} s.`, "Run it in a terminal to see why.");
  }
  const [stdout, stderr] = await printed;
  if (code === 0) return stdout;
  const said = stripVTControlCharacters(stderr.trim() || stdout.trim()).slice(-4000);
  throw new Failure("failed", `rojo ${command} failed: ${said || `exit code ${code}`}`, "Fix that and call again.");
}
