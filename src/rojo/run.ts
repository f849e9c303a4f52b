import { dirname } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { Failure } from "../contract/errors.ts";

import { findRojo } from "./find.ts";

const MOST_OUTPUT_BYTES = 128 * 1024 * 1024;

export interface RojoCaller {
  /** The PATH in which to look for Rojo, where it is not this process's. */
  searchPath?: string;
  signal?: AbortSignal;
}

/** Runs Rojo beside the project file, where a tool manager's shim looks for its own. Returns what it printed. */
export async function runRojo(
  command: "sourcemap" | "build",
  projectFile: string,
  options: string[],
  seconds: number,
  { searchPath, signal }: RojoCaller,
): Promise<{ stdout: string; warnings?: string }> {
  const rojo = findRojo(searchPath);
  if (!rojo) {
    const hint = "Install Rokit, then run `rokit add rojo-rbx/rojo` in the project. See https://rojo.space.";
    throw new Failure("unavailable", "Rojo is not on PATH, nor in the folders of Rokit, Aftman or Foreman.", hint);
  }
  const stop = AbortSignal.any([...(signal ? [signal] : []), AbortSignal.timeout(seconds * 1000)]);
  const child = Bun.spawn([rojo, command, projectFile, ...options], {
    cwd: dirname(projectFile),
    env: { ...process.env, PATH: searchPath ?? process.env.PATH },
    stdio: ["ignore", "pipe", "pipe"],
    signal: stop,
    killSignal: "SIGKILL",
    maxBuffer: MOST_OUTPUT_BYTES,
    windowsHide: true,
  });
  const printed = Promise.all([child.stdout.text(), child.stderr.text()]);
  const code = await child.exited;
  signal?.throwIfAborted();
  if (stop.aborted) {
    throw new Failure("timeout", `rojo ${command} was stopped after ${seconds} s.`, "Run it in a terminal to see why.");
  }
  const [stdout, stderr] = await printed;
  const shown = (text: string): string => stripVTControlCharacters(text).trim().slice(-4000);
  if (code === 0) return { stdout, warnings: shown(stderr) || undefined };
  const said = shown(stderr) || shown(stdout);
  throw new Failure("failed", `rojo ${command} failed: ${said || `exit code ${code}`}`, "Fix that and call again.");
}
