import { localCaller, namedProject } from "../client/caller.ts";
import { HubClient } from "../client/client.ts";
import { ensureHub } from "../client/lifecycle.ts";
import { readSettings } from "../config/settings.ts";
import { createMcpServer } from "../mcp/server.ts";
import { StdioTransport } from "../mcp/stdio-transport.ts";
import { parseToolsets } from "../mcp/tools.ts";

/** After the client's first requests, so that starting the hub does not slow them. */
const HUB_START_DELAY_MILLISECONDS = 300;
/** A script may pipe its requests in and close the pipe at once. */
const LAST_ANSWERS_MILLISECONDS = 3_000;

export async function run(values: { toolsets?: string; readOnly?: boolean; project?: string }): Promise<number> {
  const settings = readSettings();
  const readOnly = values.readOnly;
  const project = namedProject(values.project);
  const id = crypto.randomUUID();
  const caller = { ...localCaller(id, project), readOnly: readOnly ? "true" : undefined };
  const client = new HubClient(settings, caller);
  const filter = { toolsets: parseToolsets(values.toolsets), readOnly };
  const server = createMcpServer(client, filter, { folder: caller.project, isNamed: project !== undefined });
  // The plugin's panel shows this name to the person. A call that came first has fixed it, since undo goes by it.
  server.oninitialized = () => {
    if (caller.client === id && client.lastWindow === undefined && client.callsInFlight === 0)
      caller.client = `${server.getClientVersion()?.name.slice(0, 18) ?? "agent"} ${id}`;
  };
  const transport = new StdioTransport();
  server.onerror = (error) => transport.report(error);
  await server.connect(transport);
  // Studio can connect while the user types their first prompt. A failure shows in the first call.
  setTimeout(() => ensureHub(settings).catch(() => undefined), HUB_START_DELAY_MILLISECONDS);

  await transport.ended;
  const until = Date.now() + LAST_ANSWERS_MILLISECONDS;
  do await Bun.sleep(5);
  while (client.callsInFlight > 0 && Date.now() < until);
  return 0;
}
