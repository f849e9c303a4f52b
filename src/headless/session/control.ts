import { timingSafeEqual } from "node:crypto";
import { enginePass } from "../../config/proofs.ts";
import type { EngineRequest } from "../../contract/engine.ts";
import { Failure } from "../../contract/errors.ts";

/** Listens on a free loopback port for the hub's requests. */
export function listenToHub(token: string, serve: (request: EngineRequest) => Promise<object>): Bun.Server<undefined> {
  const digest = (text: string) => Bun.SHA256.hash(text) as Uint8Array;
  const answer = async (request: Request): Promise<object> => {
    const pass = `Bearer ${enginePass(token, server.port as number)}`;
    const isHub = timingSafeEqual(digest(request.headers.get("authorization") ?? ""), digest(pass));
    if (!isHub || request.headers.has("origin") || request.method !== "POST") {
      throw new Failure(
        "unauthorized",
        "Only the hub that this place was opened with may call here.",
        "Use save_place.",
      );
    }
    return serve((await request.json()) as EngineRequest);
  };
  const server: Bun.Server<undefined> = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    idleTimeout: 0,
    maxRequestBodySize: 65_536,
    fetch: (request) =>
      answer(request).then(Response.json, (thrown) => {
        const failure = Failure.from(thrown);
        return Response.json(failure.toBody(), { status: failure.status });
      }),
  });
  return server;
}
