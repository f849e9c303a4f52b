import type { Input, Output } from "../../call";
import { pace } from "../../pace";
import { fail } from "../../portable/failure";
import { loadId } from "../../settings";

/** The key of each text in the latest outline. Luau interns strings, so looking one up is far cheaper than a hash. */
let latest = new Map<string, string>();
let made = 0;

/** Names scripts' texts by keys, and collects the texts that the hub does not hold yet. */
export class Texts {
  readonly unsent: Output<"outline_place">["texts"] = [];
  private readonly keys = new Map<string, string>();

  constructor(private readonly known: Set<string>) {}

  keyOf(text: string): string {
    let key = this.keys.get(text);
    if (key !== undefined) return key;
    key = latest.get(text) ?? `${loadId.sub(1, 8)}-${++made}`;
    this.keys.set(text, key);
    // Another outline may be under way, and must give this text the same key.
    latest.set(text, key);
    if (!this.known.has(key)) this.unsent.push({ key, text });
    return key;
  }

  keep(): void {
    latest = this.keys;
  }
}

export function compileTexts({ keys }: Input<"compile_texts">): Output<"compile_texts"> {
  const texts = new Map<string, string>();
  for (const [text, key] of latest) texts.set(key, text);
  const problems = keys.map((key) => {
    pace();
    const text = texts.get(key) ?? fail("conflict", "A script changed while it was being checked.", "Try again.");
    const [chunk, problem] = loadstring(text, "=code");
    return chunk ? "" : tostring(problem);
  });
  return { problems };
}
