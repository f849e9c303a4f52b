import { Failure } from "../../contract/errors.ts";
import type { downloadPlace } from "../../contract/live.ts";
import type { InputOf, OutputOf } from "../../contract/operation.ts";
import { downloadVersion, newestVersion } from "../../open-cloud/places.ts";
import { identify } from "../../rbxm/identify.ts";
import { exportPath, writeAtomically } from "../../system/files.ts";
import type { UploadCall } from "../uploads/upload-state.ts";
import type { Access, Gate } from "./gate.ts";

export async function latestVersion({ cloud, place, alias }: Access): Promise<number> {
  const version = await newestVersion(cloud, place, "saved");
  if (version !== undefined) return version;
  throw new Failure(
    "not_found",
    `Roblox lists no version of "${alias}".`,
    "Check its placeId, and save the place once from Studio.",
  );
}

export async function download(
  gate: Gate,
  input: InputOf<typeof downloadPlace>,
  call: UploadCall,
): Promise<OutputOf<typeof downloadPlace>> {
  const access = gate.open(call, input.place);
  const pathFor = (typed: string, extensions: string[]): string =>
    exportPath(typed, { extensions, overwrite: input.overwrite, home: call.home, project: call.caller.project });
  if (input.output_path !== undefined) pathFor(input.output_path, [".rbxl", ".rbxlx"]);
  const version = input.version ?? (await latestVersion(access));
  const bytes = await downloadVersion(access.cloud, access.place, version);
  const extension = identify(bytes) === "xml" ? ".rbxlx" : ".rbxl";
  const path = pathFor(input.output_path ?? `${input.place}-${version}${extension}`, [extension]);
  await writeAtomically(path, bytes);
  return { output_path: path, version, bytes_written: bytes.length };
}
