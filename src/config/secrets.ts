import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../contract/errors.ts";

/** The secret in the owner-only file `name`, made on first use. */
export function secret(home: string, name: string): string {
  const file = join(home, name);
  if (!existsSync(file)) create(home, file);
  const value = readFileSync(file, "utf8").trim();
  if (value === "") throw new Failure("invalid_file", `${file} is empty.`, "Delete it, and a new one is made.");
  return value;
}

function create(home: string, file: string): void {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, crypto.getRandomValues(Buffer.alloc(32)).toString("hex"), { mode: 0o600 });
  try {
    // A link appears whole and fails if the name is taken, so programs that start together agree on one value.
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft);
  }
}

/** HMAC-SHA256, in hexadecimal. */
export function sign(key: string, content: string | Uint8Array): string {
  return new Bun.CryptoHasher("sha256", key).update(content).digest("hex");
}

export const restToken = (home: string): string => secret(home, "token");
export const hasRestToken = (home: string): boolean => existsSync(join(home, "token"));
export const pluginKey = (home: string): string => secret(home, "plugin-key");
