import { join } from "node:path";
import { DEFAULT_PORT, readSettings, type Settings } from "../config/settings.ts";
import type { Failure } from "../contract/errors.ts";
import { type Computer, localAppData, thisComputer } from "../system/computer.ts";
import { isCompiled, selfCommand } from "../system/self.ts";
import type { Launch } from "./entry.ts";

/** What the set-up commands work on. */
export interface Setup {
  computer: Computer;
  settings: Settings;
  /** The running executable. From source there is none to copy, and clients are pointed at the checkout. */
  executable: string | undefined;
}

/** One thing that a set-up command will do, shown before it is done. */
export interface Step {
  summary: string;
  /** It sets aside something of another server's. */
  displaces?: boolean;
  /** The later steps are wrong without it. */
  essential?: true;
  /** It is no failure, but the set-up may not work until the user acts on it. */
  caveat?: boolean;
  /** Why it cannot be done. */
  problem?: Failure;
  /** Absent where there is nothing to do. May return a remark. */
  apply?(): Promise<string | undefined>;
}

export function currentSetup(): Setup {
  return { computer: thisComputer(), settings: readSettings(), executable: isCompiled ? process.execPath : undefined };
}

export function programPath(computer: Computer): string {
  return computer.platform === "win32"
    ? join(localAppData(computer), "Programs", "rbx-studio-mcp", "rbx-studio-mcp.exe")
    : join(computer.userHome, ".local", "share", "rbx-studio-mcp", "rbx-studio-mcp");
}

export function launchOf({ computer, settings, executable }: Setup, program = programPath(computer)): Launch {
  const [command, ...args] = (executable ? [program, "--stdio"] : selfCommand("--stdio")) as [string, ...string[]];
  const { RBX_STUDIO_MCP_PORT, RBX_STUDIO_MCP_HOME } = computer.environment;
  // Clients do not pass the shell's variables on.
  const env: Launch["env"] = {};
  if (RBX_STUDIO_MCP_PORT || settings.port !== DEFAULT_PORT) env.RBX_STUDIO_MCP_PORT = String(settings.port);
  if (RBX_STUDIO_MCP_HOME) env.RBX_STUDIO_MCP_HOME = settings.home;
  return { command, args, env };
}
