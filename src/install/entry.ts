import { type ConfigDocument, type ConfigFile, formatOf } from "./config/document.ts";
import { isTable, type Table, valueAt } from "./config/format.ts";

export const ENTRY_NAME = "Roblox_Studio";
/** The second is for where the first is another server's, such as the one built into Studio. */
export const ENTRY_NAMES = [ENTRY_NAME, "Roblox_Studio_Hub"];

/** How a client starts the adapter. */
export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** A server in a client's config, with the keys that lead to it. */
export interface Listed {
  path: string[];
  entry: Table;
}

/** What an old server called ROBLOX_API_KEY. */
export const OLD_KEY_VARIABLE = "ROBLOX_OPEN_CLOUD_API_KEY";

const URL_KEYS = ["url", "httpUrl", "serverUrl"];
const REMOTE_KEYS = [...URL_KEYS, "headers", "http_headers", "bearer_token_env_var"];

/** Every server in the file, with those that Claude Code keeps there for single projects. */
export function listedServers(document: ConfigDocument): Listed[] {
  const { section } = document.file;
  const sections = [[section], ...document.tablesIn(["projects"]).map(([folder]) => ["projects", folder, section])];
  return sections.flatMap((path) => document.tablesIn(path).map(([name, entry]) => ({ path: [...path, name], entry })));
}

export function argumentsOf(entry: Table): string[] {
  return Array.isArray(entry.args) ? entry.args.map(String) : [];
}

/** The address of a server that is reached over HTTP, under any client's name for it. */
export function urlOf(entry: unknown): string | undefined {
  return URL_KEYS.map((key) => valueAt(entry, [key])).find((url) => typeof url === "string");
}

export function isTurnedOff(entry: unknown): boolean {
  return valueAt(entry, ["disabled"]) === true || valueAt(entry, ["enabled"]) === false;
}

export function launches(entry: unknown, { command, args }: Pick<Launch, "command" | "args">): boolean {
  return isTable(entry) && entry.command === command && args.every((arg) => argumentsOf(entry).includes(arg));
}

/** Makes the entry at `path` start this program, keeping what else the user wrote in it. */
export function pointAt(document: ConfigDocument, path: string[], launch: Launch): void {
  const entry = document.get(path);
  if (!isTable(entry)) {
    document.set(path, newEntry(document.file, launch));
    return;
  }
  if (!launches(entry, launch)) {
    document.set([...path, "command"], launch.command);
    document.set([...path, "args"], [...launch.args, ...restrictions(argumentsOf(entry))]);
    if (document.file.typed || "type" in entry) document.set([...path, "type"], "stdio");
    for (const key of REMOTE_KEYS) document.set([...path, key], undefined);
  }
  for (const [name, value] of Object.entries(launch.env)) document.set([...path, "env", name], value);
  const fallbacks = { ROBLOX_API_KEY: valueAt(entry, ["env", OLD_KEY_VARIABLE]), RBX_PROJECT: document.file.workspace };
  for (const [name, value] of Object.entries(fallbacks)) {
    if (value !== undefined && !document.get([...path, "env", name])) document.set([...path, "env", name], value);
  }
}

/** What a person can paste where we could not edit. */
export function entryToPaste(file: ConfigFile, launch: Launch): string {
  return formatOf(file)
    .set("", [file.section], { [ENTRY_NAME]: newEntry(file, launch) })
    .trim();
}

function newEntry({ typed, extras, workspace }: ConfigFile, { command, args, ...launch }: Launch): Table {
  const env = { ...launch.env, ...(workspace && { RBX_PROJECT: workspace }) };
  return { ...(typed && { type: "stdio" }), command, args, ...(Object.keys(env).length > 0 && { env }), ...extras };
}

/** An upgrade must never widen what an agent may do. */
export function restrictions(args: string[]): string[] {
  return args.filter((arg, index) => /^--(read-only|toolsets)(=|$)/.test(arg) || args[index - 1] === "--toolsets");
}
