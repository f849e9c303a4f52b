import { Failure } from "../../contract/errors.ts";
import { PLACE_EXTENSIONS, type SavedPlace, savePlace } from "../../contract/places.ts";
import { exportPath } from "../../home/files.ts";
import type { Handler } from "../../hub/context.ts";
import { askEngine } from "../../hub/engine.ts";
import { handler } from "../handler.ts";

export const handlers: Handler[] = [
  handler(savePlace, ({ output_path, overwrite, force }, call) => {
    const { home, caller, window } = call;
    if (!window.engine) {
      throw new Failure(
        "failed",
        "This place is open in Roblox Studio, which does not let a plugin save it.",
        "Ask the user to save it in Studio, with File > Save.",
      );
    }
    const typed = output_path ?? window.engine.file;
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
    return askEngine<SavedPlace>(window.engine, home, { action: "save", path, force });
  }),
];
