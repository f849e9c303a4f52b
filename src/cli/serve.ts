import { serveHub } from "../api/server.ts";
import { portTaken, probeHub } from "../client/lifecycle.ts";
import { hubUrl, readSettings, type Settings } from "../config/settings.ts";
import { Failure } from "../contract/errors.ts";
import type { McpSessions } from "../mcp/http.ts";

export async function run(): Promise<number> {
  const settings = readSettings();
  const { promise: stopped, resolve: stop } = Promise.withResolvers<void>();
  let sessions: Promise<McpSessions> | undefined;
  const serveMcp = async (request: Request, body: unknown): Promise<Response> => {
    sessions ??= import("../mcp/http.ts").then(({ McpSessions }) => new McpSessions(settings));
    return (await sessions).serve(request, body);
  };
  try {
    const { log } = serveHub(settings, serveMcp, stop);
    // One faulty call must not take down every other agent's.
    process.on("uncaughtException", (error) => log.write(`uncaught: ${error.stack}`));
    process.on("unhandledRejection", (error) => log.write(`unhandled: ${(error as Error)?.stack}`));
    process.once("SIGINT", () => stop()).once("SIGTERM", () => stop());
    console.log(`The hub is listening on ${hubUrl(settings)}. Its API is described at ${hubUrl(settings)}/docs.`);
    await stopped;
    log.write("hub stopped");
    return 0;
  } catch (error) {
    throw error instanceof Failure && error.code === "conflict" ? await explainTaken(settings, error) : error;
  }
}

async function explainTaken(settings: Settings, bindFailure: Failure): Promise<Failure> {
  const probe = await probeHub(settings);
  if (probe.state === "absent") return bindFailure;
  if (probe.state === "foreign") return portTaken(settings, probe.detail);
  const message = `A hub is already running on port ${settings.port} (pid ${probe.identity.pid}).`;
  return new Failure("conflict", message, "Use that one, or run `rbx-studio-mcp stop` first.");
}
