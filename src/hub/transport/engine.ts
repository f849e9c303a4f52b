import { enginePass } from "../../config/proofs.ts";
import { restToken } from "../../config/secrets.ts";
import type { EngineInfo, EngineRequest } from "../../contract/engine.ts";
import { type ErrorBody, Failure } from "../../contract/errors.ts";
import { loopbackFetch } from "../../system/loopback.ts";

/** Asks the headless engine behind a window for what no plugin can do. */
export async function askEngine<Answer>({ port }: EngineInfo, home: string, request: EngineRequest): Promise<Answer> {
  const headers = { authorization: `Bearer ${enginePass(restToken(home), port)}` };
  const sent = loopbackFetch(`http://127.0.0.1:${port}/`, { method: "POST", headers, body: JSON.stringify(request) });
  const response = await sent.catch(() => {
    const hint = "If it was saving, look at the file. Open the place again, which offers any unsaved edits.";
    throw new Failure("unavailable", "The headless engine stopped before it answered.", hint);
  });
  if (!response.ok) throw Failure.fromBody((await response.json()) as ErrorBody);
  return (await response.json()) as Answer;
}
