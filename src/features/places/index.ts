import type { EngineInfo } from "../../contract/engine.ts";
import { Failure } from "../../contract/errors.ts";
import { PLACE_EXTENSIONS, type SavedPlace } from "../../contract/places.ts";
import { askEngine } from "../../hub/transport/engine.ts";
import { exportPath } from "../../system/files.ts";
import type { Handlers } from "../handler.ts";
import { open } from "./opening.ts";

export const handlers: Handlers<"places"> = {
  open_place: open,

  close_place: async (_, call) => {
    const { window, home, hub } = call;
    if (!window.engine) {
      throw new Failure("failed", "This window is Roblox Studio's, which only its user closes.", "Ask them to.");
    }
    call.begin();
    const { recoveryFile } = await askEngine<{ recoveryFile?: string }>(window.engine, home, { action: "close" });
    while (hub.windows.get(window.id)) await hub.windows.nextChange();
    const way = window.engine.file && !window.engine.isProject ? "the same file with recover" : "that file";
    return { recoveryFile, note: recoveryFile && `It had unsaved edits. To go on with them, open ${way}.` };
  },

  save_place: ({ output_path, overwrite, force }, call) => {
    const { home, caller, window } = call;
    // Only an engine has the capability that this operation requires.
    const engine = window.engine as EngineInfo;
    const typed = output_path ?? (engine.isProject ? undefined : engine.file);
    if (typed === undefined) {
      throw new Failure(
        "invalid_argument",
        "This window was not opened from a place or model file.",
        "Give output_path.",
      );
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
