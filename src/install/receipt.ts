import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Static, Type } from "@sinclair/typebox";
import { Value } from "@sinclair/typebox/value";
import { portFile, type Settings } from "../config/settings.ts";
import { Failure } from "../contract/errors.ts";
import { jsonIn } from "../contract/json.ts";
import { writeAtomically } from "../system/files.ts";

const ChangedEntry = Type.Object({
  path: Type.Array(Type.String()),
  /** The command that we put there; absent where the entry was set aside. */
  command: Type.Optional(Type.String()),
  /** What was there before. */
  before: Type.Optional(Type.Unknown()),
});

const ChangedConfig = Type.Object({
  file: Type.Object({
    client: Type.String(),
    path: Type.String(),
    section: Type.String(),
    trailingCommas: Type.Optional(Type.Literal(true)),
  }),
  madeFile: Type.Boolean(),
  madeSection: Type.Boolean(),
  entries: Type.Array(ChangedEntry),
});

const Receipt = Type.Object({
  version: Type.Optional(Type.String()),
  configs: Type.Array(ChangedConfig),
  plugins: Type.Array(Type.Object({ path: Type.String(), backup: Type.String() })),
});

export type ChangedEntry = Static<typeof ChangedEntry>;
export type ChangedConfig = Static<typeof ChangedConfig>;
/** What `install` changed in other people's files, so that `uninstall` undoes that and nothing else. */
export type Receipt = Static<typeof Receipt>;

const receiptPath = (home: string): string => join(home, "installed.json");

export function readReceipt(home: string): Receipt {
  const path = receiptPath(home);
  if (!existsSync(path)) return { configs: [], plugins: [] };
  try {
    const receipt: unknown = jsonIn(readFileSync(path));
    Value.Assert(Receipt, receipt);
    return receipt;
  } catch {
    throw new Failure(
      "invalid_file",
      `${path}, the record of what install changed, cannot be read.`,
      "Delete it and try again. What was set aside stays in the backups folder beside it.",
    );
  }
}

export async function updateReceipt(home: string, change: (receipt: Receipt) => void): Promise<void> {
  const receipt = readReceipt(home);
  change(receipt);
  // Entries that were set aside may hold credentials.
  await writeAtomically(receiptPath(home), `${JSON.stringify(receipt, null, 2)}\n`, 0o600);
}

export async function rememberPort({ home, port }: Settings): Promise<void> {
  await writeAtomically(portFile(home), `${port}\n`, 0o600);
}
