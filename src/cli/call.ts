import { parseArgs } from "node:util";
import { localCaller } from "../client/caller.ts";
import { HubClient } from "../client/client.ts";
import { Failure } from "../contract/errors.ts";
import { operationNamed } from "../contract/index.ts";
import { parseArguments, userText } from "../contract/json.ts";
import { readSettings } from "../home/settings.ts";

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    options: { "read-only": { type: "boolean" } },
    allowPositionals: true,
  });
  const [tool, json = "{}", ...extra] = positionals;
  if (tool === undefined || extra.length > 0) {
    const hint = `Quote the JSON as one word: rbx-studio-mcp call run_code '{"code": "return 1"}'. With - it is read from standard input.`;
    throw new Failure("invalid_argument", "call takes a tool and, at most, one JSON object.", hint);
  }
  // One name for each shell, so that a later `call undo` there reverts this call and nobody else's.
  const shell = `cli:${process.env.RBX_STUDIO_MCP_PARENT ?? process.ppid}:${process.cwd()}`;
  const caller = { ...localCaller(shell), readOnly: values["read-only"] ? "true" : undefined };
  const interrupted = new AbortController();
  try {
    // The runtime has already replaced an argument's stray bytes, and this is the only trace of them.
    if (json.includes("\uFFFD")) {
      throw new Failure(
        "invalid_json",
        "The arguments are not UTF-8.",
        "Send them as UTF-8. Write U+FFFD itself as \\ufffd.",
      );
    }
    const input = parseArguments(json === "-" ? userText(await Bun.stdin.bytes()) : json);
    process.once("SIGINT", () => interrupted.abort());
    const client = new HubClient(readSettings(), caller);
    print(await client.call(operationNamed(tool), input, { signal: interrupted.signal }));
    return 0;
  } catch (error) {
    print(Failure.from(error).toBody());
    return 1;
  }
}

function print(answer: unknown): void {
  console.log(JSON.stringify(answer, null, 2));
}
