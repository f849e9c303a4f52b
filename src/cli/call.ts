import { shellCaller } from "../client/caller.ts";
import { HubClient } from "../client/client.ts";
import { readSettings } from "../config/settings.ts";
import { Failure } from "../contract/errors.ts";
import { operationNamed } from "../contract/index.ts";
import { parseArguments, userText } from "../contract/json.ts";

export async function run(
  tool: string,
  json: string,
  values: { readOnly?: boolean; project?: string },
): Promise<number> {
  const caller = { ...shellCaller(values.project), readOnly: values.readOnly ? "true" : undefined };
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
