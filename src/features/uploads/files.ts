import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { parse } from "node:path";
import { Failure } from "../../contract/errors.ts";
import type { AssetType, FileRequest } from "../../contract/uploads.ts";
import { realPath } from "../../system/files.ts";
import { type Format, TYPE_RULES } from "./asset-types.ts";
import { checkContent } from "./content.ts";
import { checkPath } from "./path-rules.ts";
import { EDIT_AND_SIGN, type Policy } from "./policy.ts";

const LONGEST_NAME = 50;
const LONGEST_DESCRIPTION = 1000;

/** A file that passed every check, as it was then. */
export interface CheckedFile {
  /** Real and absolute. */
  path: string;
  type: AssetType;
  format: Format;
  size: number;
  sha256: string;
  displayName: string;
  description: string;
}

export const sha256 = (data: string | Uint8Array): string => createHash("sha256").update(data).digest("hex");

async function readPermitted(
  policy: Policy,
  home: string,
  typed: string,
  type: AssetType,
): Promise<[string, Uint8Array<ArrayBuffer>]> {
  const path = realPath(typed);
  checkPath(policy, home, path, typed);
  if (!policy.allowed_asset_types.includes(type)) {
    throw new Failure(
      "policy_refused",
      `The upload policy's allowed_asset_types does not list ${type}.`,
      EDIT_AND_SIGN,
    );
  }
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Failure("not_found", `${path} does not exist.`, "Check the path.");
  if (!stats.isFile())
    throw new Failure("invalid_file", `${path} is not a file.`, "For a folder, use plan_upload_batch.");
  if (stats.size === 0) throw new Failure("invalid_file", `${path} is empty.`, "Export it again.");
  const tooLarge = (limit: string): string => `${path} has ${stats.size} bytes, over ${limit}.`;
  const { mostBytes } = TYPE_RULES[type];
  if (stats.size > mostBytes)
    throw new Failure("too_large", tooLarge(`the ${type} limit of ${mostBytes}`), "Shrink it.");
  if (stats.size > (policy.max_bytes ?? mostBytes)) {
    throw new Failure(
      "policy_refused",
      tooLarge(`the upload policy's max_bytes of ${policy.max_bytes}`),
      EDIT_AND_SIGN,
    );
  }
  const bytes = await readFile(path);
  if (bytes.length !== stats.size)
    throw new Failure("conflict", `${path} is being written.`, "Plan it when that is done.");
  return [path, bytes];
}

/** `filePath` is absolute. */
export async function checkFile(policy: Policy, home: string, request: FileRequest): Promise<CheckedFile> {
  const { filePath, assetType: type, description = "" } = request;
  const [path, bytes] = await readPermitted(policy, home, filePath, type);
  const displayName = request.displayName ?? shortened(parse(filePath).name);
  if (!displayName.trim() || displayName.length > LONGEST_NAME || /[\p{Cc}\p{Zl}\p{Zp}]/u.test(displayName)) {
    const hint = `Give one line of 1 to ${LONGEST_NAME} characters.`;
    throw new Failure("invalid_argument", `The displayName of ${path} is empty, too long or not one line.`, hint);
  }
  if (description.length > LONGEST_DESCRIPTION) {
    const hint = `Roblox takes ${LONGEST_DESCRIPTION}.`;
    throw new Failure("invalid_argument", `The description of ${path} has ${description.length} characters.`, hint);
  }
  const format = await checkContent(path, bytes, type);
  return { path, type, format, size: bytes.length, sha256: sha256(bytes), displayName, description };
}

/** Without half of a surrogate pair at its end. */
const shortened = (stem: string): string => stem.slice(0, LONGEST_NAME).replace(/\p{Cs}$/u, "");

/** A fresh read of a planned file, which the policy still permits and which has not changed. */
export async function readUnchanged(policy: Policy, home: string, file: CheckedFile): Promise<Uint8Array<ArrayBuffer>> {
  const [path, bytes] = await readPermitted(policy, home, file.path, file.type);
  if (path === file.path && sha256(bytes) === file.sha256) return bytes;
  throw new Failure("conflict", `${file.path} changed after it was planned.`, "Plan it again.");
}
