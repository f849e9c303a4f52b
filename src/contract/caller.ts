import { isUtf8 } from "node:buffer";
import { unescape as percentDecode } from "node:querystring";
import type { Need, Operation } from "./operation.ts";

/** Who is calling. One hub serves many projects, so none of this comes from its own environment. */
export interface Caller {
  /** Tells callers apart, so that `undo` reverts only one's own steps. */
  client?: string;
  /** Absolute path of the caller's project folder. */
  project?: string;
  placeId?: string;
  placeName?: string;
  lastWindow?: string;
  readOnly?: string;
  timeoutSeconds?: string;
  buildLibrary?: string;
  searchPath?: string;
  apiKey?: string;
  oauthClientId?: string;
  oauthClientSecret?: string;
  apiBaseUrl?: string;
  person?: string;
}

interface CallerHeader {
  header: string;
  description: string;
  /** Environment variables from which the adapter and the CLI fill it in; the first that is set wins. */
  variables?: string[];
}

/** Values are percent-encoded where they hold anything but plain ASCII. */
export const CALLER_HEADERS: Record<keyof Caller, CallerHeader> = {
  client: {
    header: "x-rbx-client",
    description: "A name for this caller. `undo` reverts only steps made under it.",
    variables: ["RBX_CLIENT"],
  },
  project: {
    header: "x-rbx-project",
    description: "Absolute path of the project folder, for Rojo, builds and relative paths.",
  },
  placeId: { header: "x-rbx-place-id", description: "Pins the call to this PlaceId.", variables: ["RBX_PLACE_ID"] },
  placeName: {
    header: "x-rbx-place-name",
    description: "Tells unpublished places apart.",
    variables: ["RBX_PLACE_NAME"],
  },
  lastWindow: {
    header: "x-rbx-last-window",
    description: "The `x-rbx-window` of the previous answer. The call stays with that window.",
  },
  readOnly: { header: "x-rbx-read-only", description: "`true` makes the hub refuse every write." },
  timeoutSeconds: {
    header: "x-rbx-timeout",
    description: "Seconds to wait for the answer, in place of the operation's own.",
  },
  buildLibrary: {
    header: "x-rbx-build-library",
    description: "Folder of the build library, in place of the project's.",
    variables: ["ROBLOXSTUDIO_MCP_BUILD_LIBRARY", "BUILD_LIBRARY_PATH"],
  },
  searchPath: { header: "x-rbx-path", description: "The PATH in which to look for Rojo.", variables: ["PATH"] },
  apiKey: { header: "x-roblox-api-key", description: "Open Cloud API key.", variables: ["ROBLOX_API_KEY"] },
  oauthClientId: {
    header: "x-roblox-oauth-client-id",
    description: "OAuth app id.",
    variables: ["ROBLOX_OAUTH_CLIENT_ID"],
  },
  oauthClientSecret: {
    header: "x-roblox-oauth-client-secret",
    description: "OAuth app secret.",
    variables: ["ROBLOX_OAUTH_CLIENT_SECRET"],
  },
  apiBaseUrl: {
    header: "x-roblox-api-base-url",
    description: "Open Cloud's address. Plain http only on loopback.",
    variables: ["ROBLOX_API_BASE_URL"],
  },
  person: {
    header: "x-rbx-person",
    description: "`available` if a person can be asked. After a 428, repeat the call with `approved` or `declined`.",
  },
};

export const CALL_ID_HEADER = "idempotency-key";
/** The key of the caller's previous write, while that is unanswered. The hub queues this one behind it. */
export const AFTER_HEADER = "x-rbx-after";
export const WINDOW_HEADER = "x-rbx-window";

const ENTRIES = Object.entries(CALLER_HEADERS) as [keyof Caller, CallerHeader][];

const NEEDED_FIELDS: Record<Need, (keyof Caller)[]> = {
  rojo: ["searchPath"],
  buildLibrary: ["buildLibrary"],
  person: ["person"],
  pin: ["placeId", "placeName"],
  credentials: ["apiKey", "oauthClientId", "oauthClientSecret", "apiBaseUrl"],
};

/** What an operation needs to know of its caller. Credentials travel only to the operations that use them. */
export function callerFieldsOf({ runs, effect, needs = [] }: Operation): (keyof Caller)[] {
  const names: (keyof Caller)[] = ["project", "timeoutSeconds"];
  if (effect !== "read") names.push("readOnly");
  if (runs !== "hub") names.push("placeId", "placeName", "lastWindow", "client");
  return names.concat(...needs.map((need) => NEEDED_FIELDS[need]));
}

export function callerFromEnvironment(environment: Record<string, string | undefined>): Caller {
  const caller: Caller = {};
  for (const [field, { variables = [] }] of ENTRIES) {
    const value = variables.map((name) => environment[name]?.trim()).find(Boolean);
    if (value) caller[field] = value;
  }
  return caller;
}

export function callerToHeaders(caller: Caller, operation: Operation): Record<string, string> {
  const headers: Record<string, string> = {};
  for (const field of callerFieldsOf(operation)) {
    const value = caller[field];
    if (value !== undefined) headers[CALLER_HEADERS[field].header] = encodeURI(value);
  }
  return headers;
}

export function callerFromHeaders(headers: Headers): Caller {
  const caller: Caller = {};
  for (const [field, { header }] of ENTRIES) {
    const value = headers.get(header);
    if (value) caller[field] = headerText(value);
  }
  return caller;
}

/** A header arrives as one character for each byte, and curl sends what was typed as UTF-8. */
function headerText(value: string): string {
  if (!/[%\x80-\xff]/.test(value)) return value;
  const bytes = Buffer.from(value, "latin1");
  return percentDecode(isUtf8(bytes) ? bytes.toString() : value);
}

/** Any value but `false` counts, so that a misspelt one errs on the safe side. */
export function isReadOnly({ readOnly }: Caller): boolean {
  return readOnly !== undefined && readOnly !== "false";
}
