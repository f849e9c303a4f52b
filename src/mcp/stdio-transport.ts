import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { ErrorCode, type JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { Failure } from "../contract/errors.ts";
import { parseExactly, userText } from "../contract/json.ts";
import { LIMITS } from "../contract/limits.ts";
import { failureReply } from "./reply.ts";

const NEWLINE = 10;
/** Above the hub's limit, so that a call past that one is refused under its own id. */
const LONGEST_LINE_BYTES = 2 * LIMITS.requestBytes;

/** One JSON message a line. The SDK's own copies all it has read for each chunk, which takes seconds for a model. */
export class StdioTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  private readonly end = Promise.withResolvers<void>();
  /** Nothing more will arrive. Answers can still be sent. */
  readonly ended: Promise<void> = this.end.promise;
  private pieces: Buffer[] = [];
  private bytes = 0;

  async start(): Promise<void> {
    const end = (): void => this.end.resolve();
    process.stdin.on("data", (chunk: Buffer) => this.take(chunk)).on("error", end);
    process.stdin.once("end", () => this.endLine()).once("end", end);
    process.stdout.on("error", end);
  }

  private take(chunk: Buffer): void {
    for (let from = 0; from < chunk.length; ) {
      const newline = chunk.indexOf(NEWLINE, from);
      const piece = chunk.subarray(from, newline === -1 ? undefined : newline + 1);
      from += piece.length;
      this.bytes += piece.length;
      if (this.bytes <= LONGEST_LINE_BYTES) this.pieces.push(piece);
      if (newline !== -1) this.endLine();
    }
  }

  private endLine(): void {
    const { pieces, bytes } = this;
    this.pieces = [];
    this.bytes = 0;
    if (bytes > LONGEST_LINE_BYTES) {
      this.refuse(ErrorCode.InvalidRequest, `The line is over ${LONGEST_LINE_BYTES} bytes. Pass a file by its path.`);
      return;
    }
    const line = pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
    try {
      const text = userText(line);
      if (text.trim() !== "") this.onmessage?.(parseExactly(text) as JSONRPCMessage);
    } catch (error) {
      const id = error instanceof Failure ? callIdIn(line) : undefined;
      if (id !== undefined) this.send({ jsonrpc: "2.0", id, result: failureReply(undefined, error as Failure) });
      else
        this.refuse(ErrorCode.ParseError, "The line cannot be read as JSON. Send one JSON object per line, in UTF-8.");
    }
  }

  /** For the server's errors. It checks each message's shape itself, but answers none that is wrong. */
  report({ message }: Error): void {
    console.error(message.slice(0, 500));
    if (!message.startsWith("Unknown message type")) return;
    this.refuse(ErrorCode.InvalidRequest, "The line is not a JSON-RPC message. Send one JSON object per line.");
  }

  private refuse(code: ErrorCode, message: string): void {
    this.send({ jsonrpc: "2.0", id: null, error: { code, message } } as unknown as JSONRPCMessage);
  }

  async send(message: JSONRPCMessage): Promise<void> {
    process.stdout.write(`${JSON.stringify(message)}\n`);
  }

  async close(): Promise<void> {
    this.end.resolve();
    this.onclose?.();
  }
}

/** The id of a tool call whose arguments cannot be read exactly, so that its client is not left waiting. */
function callIdIn(line: Buffer): string | number | undefined {
  try {
    const { id, method } = JSON.parse(line.toString());
    return method === "tools/call" ? id : undefined;
  } catch {
    return undefined;
  }
}
