import { existsSync, readFileSync, realpathSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { CALLER_HEADERS } from "../contract/caller.ts";
import { type Computer, namesIn } from "../system/computer.ts";
import { type Table, valueAt } from "./config/format.ts";
import { argumentsOf, OLD_KEY_VARIABLE, urlOf } from "./entry.ts";

const OLD_PLUGIN =
  /^(MCPStudioPlugin|studio-rust-mcp-server|rbx-mcp-hub|MCPPlugin|MCPInspectorPlugin)( ?\(\d+\))?\.rbxmx?$/i;
const OLD_PACKAGE = /(?:^|[\\/])(rbx-mcp-hub|robloxstudio-mcp|studio-rust-mcp-server)(?:-inspector)?(?:$|[\\/@.])/i;
const SHARED_NAME = /(^|[\\/])rbx-studio-mcp(\.exe)?$/i;
/** In every build of this program and in its npm launcher, and in no server that it replaces. */
const OUR_MARK = "RBX_STUDIO_MCP_HOME";

export function oldPlugins(folders: string[]): string[] {
  return folders.flatMap((folder) =>
    namesIn(folder)
      .filter((name) => OLD_PLUGIN.test(name))
      .map((name) => join(folder, name)),
  );
}

/** The file that an entry's command names, where it exists. */
export function commandFile(entry: Table, { environment }: Computer): string | undefined {
  if (typeof entry.command !== "string") return undefined;
  const file = isAbsolute(entry.command) ? entry.command : Bun.which(entry.command, { PATH: environment.PATH ?? "" });
  return file && existsSync(file) ? realpathSync(file) : undefined;
}

/**
 * Which replaced server an entry starts, if any. The Rust server's executable has the same name as ours, and run
 * without arguments it installs itself, so the two are told apart by content.
 */
export function oldServerOf(entry: Table, computer: Computer): string | undefined {
  if (typeof entry.command !== "string") return undefined;
  if (SHARED_NAME.test(entry.command)) {
    const file = commandFile(entry, computer);
    if (!file) return isAbsolute(entry.command) ? "an rbx-studio-mcp that no longer exists" : undefined;
    return readFileSync(file).includes(OUR_MARK) ? undefined : "studio-rust-mcp-server";
  }
  return startedBy(entry)
    .map((word) => OLD_PACKAGE.exec(word)?.[1])
    .find(Boolean);
}

/** The programs and packages on an entry's command line, without the folders that a file server may be given. */
function startedBy(entry: Table): string[] {
  const programs = argumentsOf(entry).filter((word) => !/[\\/]/.test(word) || /\.(\w*js|exe|cmd)$|^@/.test(word));
  return [String(entry.command), ...programs];
}

/** Whether an entry starts some copy of this program, or reaches its hub over HTTP. */
export function isThisProduct(entry: Table, computer: Computer, port: number): boolean {
  if (new RegExp(`^http://(127\\.0\\.0\\.1|localhost):${port}/mcp\\b`).test(urlOf(entry) ?? "")) return true;
  const named = startedBy(entry).some((word) => /(^|[\\/])rbx-studio-mcp(@.*|\.\w+)?$/i.test(word));
  return named && oldServerOf(entry, computer) === undefined;
}

/** The credentials and folders in an old entry that mean the same to this program. */
export function carriedVariables(entry: Table): Record<string, string> {
  const read = (name: string): unknown => valueAt(entry, ["env", name]);
  const names = Object.values(CALLER_HEADERS).flatMap(({ variables = [] }) => variables);
  return Object.fromEntries(
    names
      .filter((name) => name !== "PATH" && !name.startsWith("RBX_PLACE_"))
      .map((name) => [name, read(name) ?? (name === "ROBLOX_API_KEY" ? read(OLD_KEY_VARIABLE) : undefined)])
      .filter(([, value]) => typeof value === "string"),
  );
}
