import type { Server, ServerWebSocket } from "bun";
import { ENGINE_HEADER, type EngineInfo } from "../contract/engine.ts";
import { Failure } from "../contract/errors.ts";
import { parseArguments } from "../contract/json.ts";
import { type Answer, type Hello, NONCE_HEADER, PROOF_HEADER } from "../contract/wire.ts";
import { FrameReader } from "../hub/frames.ts";
import type { Hub } from "../hub/hub.ts";
import { SocketLink } from "../hub/link.ts";
import type { Access } from "./access.ts";
import { readBody } from "./http.ts";

export interface SocketData {
  proof: string;
  engine: EngineInfo | undefined;
  link?: SocketLink;
}

/** The routes that the plugin's key opens. */
export class PluginRoutes {
  constructor(
    private readonly hub: Hub,
    private readonly access: Access,
  ) {}

  /** Needs no credentials. A plugin adds its version, so that one we cannot serve is named in `status`. */
  identity(request: Request): Response {
    const query = new URL(request.url).searchParams;
    if (query.has("protocol")) this.hub.plugins.protocolMismatch(Number(query.get("protocol")), query.get("version"));
    const nonce = request.headers.get(NONCE_HEADER);
    const headers = nonce === null ? undefined : { [PROOF_HEADER]: this.access.identityProof(nonce) };
    return Response.json(this.hub.identity, { headers });
  }

  upgrade(request: Request, server: Server<SocketData>): Response | undefined {
    this.admit(request);
    const data = { proof: this.proofFor(request), engine: engineOf(request) };
    if (server.upgrade(request, { data })) return undefined;
    throw new Failure("invalid_argument", "This route is a WebSocket.", "Connect with a WebSocket client.");
  }

  async hello(request: Request): Promise<Response> {
    this.admit(request);
    const link = new URL(request.url).searchParams.get("link") ?? "";
    this.hub.plugins.openPoll(link, parseArguments(await readBody(request)) as Hello, engineOf(request));
    return this.signed(request, "{}");
  }

  async poll(request: Request): Promise<Response> {
    this.admit(request);
    const query = new URL(request.url).searchParams;
    const [id, context] = [query.get("link"), query.get("context") ?? ""];
    if (id === null && !/^\d{1,20}$/.test(context)) {
      throw new Failure("invalid_argument", "context must be a PlaceId.", "Poll /request?context=PLACE_ID.");
    }
    const { plugins } = this.hub;
    const link = id === null ? plugins.pollByContext(context, query.get("name") ?? undefined) : plugins.poll(id);
    if (id !== null) link.checkReceived(Number(query.get("received")));
    return this.signed(request, await link.poll(request.signal));
  }

  async response(request: Request): Promise<Response> {
    this.admit(request);
    const query = new URL(request.url).searchParams;
    const id = query.get("link");
    const frame = await readBody(request);
    const { plugins } = this.hub;
    if (id === null) plugins.receiveByCallId((new FrameReader().take(frame) ?? {}) as Answer);
    else if (plugins.poll(id).isNextFromPlugin(Number(query.get("sent")))) plugins.receive(plugins.poll(id), frame);
    return this.signed(request, "{}");
  }

  opened(socket: ServerWebSocket<SocketData>): void {
    socket.data.link = new SocketLink(socket, socket.data.engine);
    socket.data.link.write({ proof: socket.data.proof });
  }

  received({ data }: ServerWebSocket<SocketData>, frame: string): void {
    const link = data.link as SocketLink;
    try {
      this.hub.plugins.receive(link, frame);
    } catch (error) {
      const { code, message, hint } = Failure.from(error);
      this.hub.log.write(`closed a plugin's socket: ${code}`);
      link.write({ refused: `${message} ${hint}` });
      link.close();
    }
  }

  closed({ data: { link } }: ServerWebSocket<SocketData>): void {
    link?.close();
    link?.window?.detach(link);
  }

  private admit(request: Request): void {
    if (this.access.isPlugin(request)) return;
    const hint = "Run `rbx-studio-mcp install-plugin`, remove any other MCP plugin, then restart Studio.";
    this.hub.windows.refuse(`A plugin without this hub's key was turned away. ${hint}`);
    throw new Failure("unauthorized", "The plugin key is missing or wrong.", hint);
  }

  private signed(request: Request, body: string | undefined): Response {
    const headers = { [PROOF_HEADER]: this.proofFor(request), "content-type": "application/json; charset=utf-8" };
    return new Response(body, { status: body === undefined ? 204 : 200, headers });
  }

  private proofFor(request: Request): string {
    return this.access.proof(request.headers.get(NONCE_HEADER));
  }
}

/** The headless engine adds this header to its plugin's requests. */
function engineOf({ headers }: Request): EngineInfo | undefined {
  const header = headers.get(ENGINE_HEADER);
  return header === null ? undefined : (parseArguments(decodeURIComponent(header)) as EngineInfo);
}
