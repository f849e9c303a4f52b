import { WebStandardStreamableHTTPServerTransport as Transport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { HubClient } from "../client/client.ts";
import type { Settings } from "../config/settings.ts";
import { callerFromHeaders, isReadOnly } from "../contract/caller.ts";
import { Failure } from "../contract/errors.ts";
import { createMcpServer } from "./server.ts";
import { parseToolsets } from "./tools.ts";

const MOST_SESSIONS = 200;

/** `/mcp`. Each session is an adapter of its own that calls the hub's routes, so it meets the same checks. */
export class McpSessions {
  /** Least recently used first. */
  private readonly sessions = new Map<string, Transport>();

  constructor(private readonly settings: Settings) {}

  /** `parsedBody` is the message of a POST. */
  async serve(request: Request, parsedBody: unknown): Promise<Response> {
    // The SDK hands a tool's handler nothing of the request but its headers and this.
    const authInfo = { token: "", clientId: "", scopes: [], extra: { dropped: request.signal } };
    const id = request.headers.get("mcp-session-id");
    if (id === null) return (await this.open(request)).handleRequest(request, { parsedBody });
    const transport = this.sessions.get(id);
    if (!transport) throw new Failure("not_found", "This MCP session has ended.", "Initialize a new one.");
    this.sessions.delete(id);
    this.sessions.set(id, transport);
    return transport.handleRequest(request, { parsedBody, authInfo });
  }

  private async open(request: Request): Promise<Transport> {
    const id = crypto.randomUUID();
    const caller = { client: id, ...callerFromHeaders(request.headers) };
    const toolsets = parseToolsets(new URL(request.url).searchParams.get("toolsets"));
    const transport: Transport = new Transport({
      sessionIdGenerator: () => id,

      onsessioninitialized: async () => {
        this.sessions.set(id, transport);
        if (this.sessions.size > MOST_SESSIONS) await this.sessions.values().next().value?.close();
      },
    });
    const filter = { toolsets, readOnly: isReadOnly(caller) };
    const server = createMcpServer(new HubClient(this.settings, caller), filter, {
      folder: caller.project,
      isNamed: caller.project !== undefined,
    });
    server.onclose = () => this.sessions.delete(id);
    await server.connect(transport);
    return transport;
  }
}
