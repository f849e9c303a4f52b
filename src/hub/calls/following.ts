import type { EngineInfo } from "../../contract/engine.ts";
import { askEngine } from "../transport/engine.ts";
import type { Call } from "./call.ts";

/** Brings a project's window up to date with its files, so that no call sees old text. */
export async function followFiles({ window, home, operation, input }: Call): Promise<void> {
  try {
    await askEngine(window.engine as EngineInfo, home, { action: "follow" });
  } catch (failure) {
    // A project that does not build must not keep anyone from saving, closing or stopping a playtest.
    if (!["save_place", "close_place"].includes(operation.name) && input.mode !== "stop") throw failure;
  }
}
