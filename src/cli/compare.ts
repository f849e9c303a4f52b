import { dumpLines } from "../compare/dump.ts";
import { readTree } from "../compare/files.ts";
import { compareTrees, countsLine, Describer } from "../compare/index.ts";
import { changeLines } from "../contract/changes.ts";
import { Failure } from "../contract/errors.ts";

/** As with diff(1), 1 means that the files differ. */
const TROUBLE = 2;
const CHARACTERS_AT_ONCE = 1 << 16;

export async function diff(before: string, after: string): Promise<number> {
  try {
    const comparison = compareTrees(readTree(before), readTree(after));
    const { changes } = comparison;
    const describer = new Describer(comparison);
    console.error(countsLine(changes));
    await print(changes.values().flatMap((change) => changeLines(describer.describe(change))));
    return Number(changes.length > 0);
  } catch (thrown) {
    const { message, hint } = Failure.from(thrown);
    console.error(`${message}\n${hint}`);
    return TROUBLE;
  }
}

export async function dump(file: string): Promise<number> {
  await print(dumpLines(readTree(file)));
  return 0;
}

async function print(lines: Iterable<string>): Promise<void> {
  // A reader such as `head` may stop early.
  process.stdout.on("error", () => process.exit(0));
  const write = (text: string): Promise<unknown> => new Promise((written) => process.stdout.write(text, written));
  let held = "";
  for (const line of lines) {
    held += `${line}\n`;
    if (held.length < CHARACTERS_AT_ONCE) continue;
    await write(held);
    held = "";
  }
  await write(held);
}
