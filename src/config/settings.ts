import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { Failure } from "../contract/errors.ts";
import { usualHome } from "./home.ts";

export const DEFAULT_PORT = 44755;

/** Where this user's hub listens and keeps its files. */
export interface Settings {
  port: number;
  home: string;
}

export function readSettings(environment: Record<string, string | undefined> = process.env): Settings {
  const home = resolve(environment.RBX_STUDIO_MCP_HOME || usualHome(process.platform, homedir(), environment));
  const variable = environment.RBX_STUDIO_MCP_PORT?.trim();
  const typed = variable || (existsSync(portFile(home)) && readFileSync(portFile(home), "utf8").trim());
  const port = typed ? Number(typed) : DEFAULT_PORT;
  if (!Number.isInteger(port) || port < 1024 || port > 65535 || port === 1194) {
    throw new Failure(
      "invalid_argument",
      `${variable ? "RBX_STUDIO_MCP_PORT is" : `${portFile(home)} holds`} "${typed}", which is not a port that Studio can reach.`,
      "Use a whole number from 1024 to 65535 other than 1194, or remove it.",
    );
  }
  return { port, home };
}

/** Holds the port that the plugin was installed for. A new shell or a double click has no variables. */
export function portFile(home: string): string {
  return join(home, "port");
}

export function hubUrl({ port }: Settings): string {
  return `http://127.0.0.1:${port}`;
}
