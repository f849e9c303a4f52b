// A project's entry hides the user's entry of the same name, with all that the user wrote in it.
import { type Credentials, credentialsPath, readCredentials, SECRET_FIELDS } from "../config/credentials.ts";
import { CALLER_HEADERS, callerFromEnvironment } from "../contract/caller.ts";
import { clientConfigs } from "./clients.ts";
import { ConfigDocument } from "./config/document.ts";
import { isTable } from "./config/format.ts";
import { argumentsOf, restrictions } from "./entry.ts";
import { carriedVariables } from "./old-servers.ts";
import { entryNameIn } from "./register.ts";
import type { Setup, Step } from "./setup.ts";
import { storeCredentials } from "./stored-credentials.ts";

export interface HiddenEntry {
  name: string;
  restrictions: string[];
  /** Its variables that are no secret. */
  env: Record<string, string>;
  credentials: Credentials;
}

const SECRET_VARIABLES = SECRET_FIELDS.flatMap((field) => CALLER_HEADERS[field].variables);

/** Our entry in Claude Code's own config, which is the client that reads a project's `.mcp.json`. */
export function hiddenEntry(setup: Setup): HiddenEntry {
  const document = new ConfigDocument(clientConfigs(setup.computer, ["claude-code"])[0]);
  const name = entryNameIn(setup, document, false);
  const found = document.get([document.file.section, name]);
  const entry = isTable(found) ? found : {};
  const variables = carriedVariables(entry);
  // The client fills in a `${NAME}`, which is no secret itself.
  const isSecret = ([variable, value]: [string, string]) =>
    SECRET_VARIABLES.includes(variable) && !/^\$\{\w+\}$/.test(value);
  const entries = Object.entries(variables);
  const secrets = callerFromEnvironment(Object.fromEntries(entries.filter(isSecret)));
  return {
    name,
    restrictions: restrictions(argumentsOf(entry)),
    env: Object.fromEntries(entries.filter((each) => !isSecret(each))),
    credentials: { ...secrets, apiBaseUrl: variables.ROBLOX_API_BASE_URL },
  };
}

/** A project's file is often committed, so the hidden entry's secrets go to the config folder instead. */
export function keepCredentials({ settings: { home } }: Setup, { credentials }: HiddenEntry): Step[] {
  const stored = readCredentials(home);
  if (SECRET_FIELDS.every((field) => !credentials[field] || credentials[field] === stored[field])) return [];
  if (SECRET_FIELDS.some((field) => stored[field])) {
    const summary = "Credentials: this project will use the stored ones, not those in your Claude Code entry";
    return [{ summary, caveat: true }];
  }
  const summary = `Credentials: store those of your Claude Code entry in ${credentialsPath(home)}, for every client`;
  return [{ summary, apply: async () => void (await storeCredentials(home, credentials)) }];
}
