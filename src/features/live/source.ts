import { statSync } from "node:fs";
import type { ExportedPlace } from "../../contract/engine.ts";
import { Failure } from "../../contract/errors.ts";
import type { HubCall } from "../../hub/calls/context.ts";
import { askEngine } from "../../hub/transport/engine.ts";
import { route } from "../../hub/windows/routing.ts";
import { MOST_PLACE_BYTES } from "../../open-cloud/places.ts";
import { buildProject } from "../../rojo/build.ts";
import { chooseProjectFile, isProjectPath } from "../../rojo/project.ts";
import { callerPath, realPath } from "../../system/files.ts";

/** The place that a plan would send. */
export interface Source {
  description: string;
  bytes: Uint8Array;
  /** Set where the bytes are a file's, which must still hold them when they are sent. */
  file?: string;
  /** The PlaceId that a window was opened with. */
  placeId?: string;
  note?: string;
}

function checkSize(description: string, size: number): void {
  if (size > MOST_PLACE_BYTES)
    throw new Failure(
      "too_large",
      `${description} has ${size} bytes, over Roblox's limit of ${MOST_PLACE_BYTES}.`,
      "Save it as .rbxl, or make it smaller.",
    );
}

export async function sourceAt(typed: string, call: HubCall): Promise<Source> {
  const path = realPath(callerPath(typed, call.caller.project));
  // A line break could forge lines in what the person is asked.
  if (/[\p{Cc}\p{Zl}\p{Zp}]/u.test(path))
    throw new Failure("invalid_argument", "The path holds a control character.", "Rename it.");
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats)
    throw new Failure("not_found", `${path} does not exist.`, "Give a .rbxl or .rbxlx file, or a Rojo project.");
  if (!isProjectPath(path)) {
    checkSize(path, stats.size);
    return { description: path, file: path, bytes: await Bun.file(path).bytes() };
  }
  const project = chooseProjectFile(path, call.caller.project);
  const { bytes } = await buildProject(project, { searchPath: call.caller.searchPath, signal: call.signal }, ".rbxl");
  checkSize(project, bytes.length);
  return { description: `${project}, as Rojo built it for this plan`, bytes };
}

export async function sourceInWindow(id: string, call: HubCall): Promise<Source> {
  const { window } = route(call.hub.windows.all, id, call.caller);
  if (!window.engine)
    throw new Failure(
      "failed",
      `Window ${window.label} is Roblox Studio, which does not let a plugin save a place.`,
      "Publish it from Studio, or save it to a file and give path.",
    );
  const { base64, note } = await askEngine<ExportedPlace>(window.engine, call.home, { action: "export" });
  const [description, bytes] = [
    `window ${JSON.stringify(window.label)}, as it was when this plan was made`,
    Uint8Array.fromBase64(base64),
  ];
  checkSize(description, bytes.length);
  return { description, bytes, note, placeId: window.state.placeId };
}
