import { statSync } from "node:fs";
import type { importRbxm } from "../../contract/assets.ts";
import { Failure } from "../../contract/errors.ts";
import type { InputOf } from "../../contract/operation.ts";
import type { HubCall } from "../../hub/calls/context.ts";
import { identify } from "../../rbxm/identify.ts";
import { isPlace, readRobloxFile, writeBinary } from "../../rbxm/index.ts";
import { callerPath } from "../../system/files.ts";
import { download, MOST_DOWNLOAD_BYTES } from "./download.ts";

type Source = InputOf<typeof importRbxm>["source"];

/** A model in the binary form that Studio deserializes. Anything else is refused here, by name. */
export async function loadModel(source: Source, call: HubCall): Promise<Uint8Array> {
  const bytes = await bytesOf(source, call);
  checkSize(bytes.length);
  const file = readRobloxFile(bytes);
  if (isPlace(file)) {
    const hint = "Open it with `rbx-studio-mcp headless FILE`, and take what you need from it with export_rbxm.";
    throw new Failure("invalid_file", "This is a place file, not a model.", hint);
  }
  if (file.roots.length === 0) throw new Failure("invalid_file", "The model holds no instances.", "Export it again.");
  return identify(bytes) === "binary" ? bytes : writeBinary(file);
}

async function bytesOf(source: Source, { caller, home, signal }: HubCall): Promise<Uint8Array> {
  const given = Object.keys(source);
  if (given.length !== 1) {
    throw new Failure(
      "invalid_argument",
      `source has ${given.join(" and ") || "nothing"}.`,
      "Give exactly one of path, url and base64.",
    );
  }
  if (source.url !== undefined) return download(source.url, { home, signal });
  if (source.path !== undefined) {
    const path = callerPath(source.path, caller.project);
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found?.isFile()) throw new Failure("not_found", `There is no file at ${path}.`, "Check the path.");
    checkSize(found.size);
    return Bun.file(path).bytes();
  }
  try {
    return Uint8Array.fromBase64(source.base64 ?? "");
  } catch {
    throw new Failure(
      "invalid_argument",
      "source.base64 is not valid base64.",
      "Encode the whole file, with no prefix.",
    );
  }
}

function checkSize(bytes: number): void {
  if (bytes <= MOST_DOWNLOAD_BYTES) return;
  throw new Failure(
    "too_large",
    `The model is ${bytes} bytes, over the limit of 50 MiB.`,
    "Split it into several files.",
  );
}
