import type { EngineInfo } from "../../contract/engine.ts";
import { Failure } from "../../contract/errors.ts";
import { PLACE_EXTENSIONS, type SavedPlace } from "../../contract/places.ts";
import { askEngine } from "../../hub/transport/engine.ts";
import { exportPath } from "../../system/files.ts";
import type { Handlers } from "../handler.ts";

export const handlers: Handlers<"places"> = {
  save_place: ({ output_path, overwrite, force }, call) => {
    const { home, caller, window } = call;
    // Only an engine has the capability that this operation requires.
    const engine = window.engine as EngineInfo;
    const typed = output_path ?? engine.file;
    if (typed === undefined) {
      throw new Failure("invalid_argument", "This window was not opened from a file.", "Give output_path.");
    }
    const mayExist = overwrite || force || output_path === undefined;
    const path = exportPath(typed, {
      extensions: PLACE_EXTENSIONS,
      overwrite: mayExist,
      home,
      project: caller.project,
    });
    call.begin();
    return askEngine<SavedPlace>(engine, home, { action: "save", path, force });
  },
};
