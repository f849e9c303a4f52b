#!/usr/bin/env node
// Runs the executable, passing on the arguments and the environment: RBX_STUDIO_MCP_HOME and the rest.
// `install` looks for that name in a command's file to tell this program from the older one called the same.
import { spawn } from "node:child_process";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { executable } from "./executable.mjs";

try {
  // `call` tells callers apart by their shell, which this process stands between.
  const env = { ...process.env, RBX_STUDIO_MCP_PARENT: String(process.ppid) };
  const child = spawn(executable(), process.argv.slice(2), { stdio: "inherit", env });
  for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
  // A terminal sends Ctrl+C to the child too, and a second one would cut its clean-up short.
  process.on("SIGINT", () => isatty(0) || child.kill("SIGINT"));
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
} catch (error) {
  console.error(`rbx-studio-mcp could not be built for this machine: ${error.message}`);
  console.error("Run it once as the user who installed it, or download the executable from the releases page.");
  process.exit(1);
}
