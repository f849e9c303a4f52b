// Stands between a real client and the adapter that it starts. A client without a login has no model to call a tool,
// so this adds two calls to the client's own session, and writes down their answers and the tools that were listed.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";

const CALLS = { get_studio_mode: {}, get_asset_info: { assetId: "1" } };

const [log, ...command] = process.argv.slice(2);
const adapter = Bun.spawn(command, { stdin: "pipe", stdout: "pipe", stderr: "inherit" });
const note = (fact: object): void => appendFileSync(log, `${JSON.stringify(fact)}\n`);
const answered = Promise.withResolvers<void>();
let unanswered = 0;

function send(line: string): void {
  adapter.stdin.write(`${line}\n`);
  adapter.stdin.flush();
}

createInterface({ input: Readable.fromWeb(adapter.stdout as never) }).on("line", (line) => {
  const { id, result } = JSON.parse(line);
  if (result?.tools) note({ listed: result.tools.length });
  if (!Object.hasOwn(CALLS, id ?? "")) return console.log(line);
  note({ [id]: result.content[0].text });
  if (--unanswered === 0) answered.resolve();
});

for await (const line of createInterface({ input: process.stdin })) {
  const { method } = JSON.parse(line);
  // Held back, since the client leaves as soon as it has its answer.
  if (unanswered > 0 && method) answered.promise.then(() => send(line));
  else send(line);
  if (method !== "notifications/initialized") continue;
  for (const [name, input] of Object.entries(CALLS)) {
    unanswered++;
    send(JSON.stringify({ jsonrpc: "2.0", id: name, method: "tools/call", params: { name, arguments: input } }));
  }
}
adapter.stdin.end();
await adapter.exited;
