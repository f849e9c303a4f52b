import { timingSafeEqual } from "node:crypto";
import { answerProof, callerPass, identityProof } from "../config/proofs.ts";
import { pluginKey, restToken, sign } from "../config/secrets.ts";
import type { Settings } from "../config/settings.ts";
import { Failure } from "../contract/errors.ts";

/** Who may use which route. */
export class Access {
  readonly token: string;
  private readonly key: string;
  private readonly hosts: Set<string>;
  private readonly port: number;
  private readonly restCredentials: Buffer[];
  private readonly pluginCredentials: Buffer[];

  constructor({ home, port }: Settings, bootId: string) {
    this.token = restToken(home);
    this.key = pluginKey(home);
    this.hosts = new Set(["127.0.0.1", "localhost", "[::1]"].map((name) => `${name}:${port}`));
    this.port = port;
    this.restCredentials = [callerPass(this.token, bootId), this.token].map((credential) => Buffer.from(credential));
    // Our plugin never sends its key to a port that anyone could hold, only a credential for this one run of the hub.
    this.pluginCredentials = [sign(this.key, `plugin:${bootId}`), this.key].map((credential) =>
      Buffer.from(credential),
    );
  }

  /** Keeps web pages out, including those that point their own name at 127.0.0.1. */
  checkOrigin({ headers }: Request): void {
    const host = headers.get("host")?.toLowerCase() ?? "";
    const origin = headers.get("origin");
    if (!this.hosts.has(host)) {
      throw new Failure("forbidden", "The Host header does not name this hub.", `Use ${[...this.hosts][0]}.`);
    }
    if (origin !== null && origin.toLowerCase() !== `http://${host}`) {
      throw new Failure(
        "forbidden",
        "Requests from other origins are refused.",
        "Call from a program, not a web page.",
      );
    }
  }

  checkToken(request: Request): void {
    if (presents(request, ...this.restCredentials)) return;
    throw new Failure(
      "unauthorized",
      "The bearer token is missing or wrong.",
      'Send "Authorization: Bearer TOKEN" with the token that `rbx-studio-mcp token` prints. The hub and its callers need the same RBX_STUDIO_MCP_HOME.',
    );
  }

  /** Signs an answer, so that its caller can tell it from that of a program that has taken the port. */
  answerProof(callId: string): string {
    return answerProof(this.token, this.port, callId);
  }

  isPlugin(request: Request): boolean {
    return presents(request, ...this.pluginCredentials);
  }

  /** Shows the plugin that this hub knows its key. */
  proof(nonce: string | null): string {
    return sign(this.key, `hub:${nonce}`);
  }

  /** Shows a caller that this hub knows its token. */
  identityProof(nonce: string): string {
    return identityProof(this.token, this.port, nonce);
  }
}

export function presents(request: Request, ...credentials: Buffer[]): boolean {
  const given = Buffer.from(request.headers.get("authorization")?.replace(/^bearer +/i, "") ?? "");
  return credentials.some((credential) => given.length === credential.length && timingSafeEqual(given, credential));
}
