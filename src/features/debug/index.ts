import { recordProfile } from "../../contract/debug.ts";
import { exportPath, writeAtomically } from "../../system/files.ts";
import type { Handlers } from "../handler.ts";
import { scriptFiles } from "../scripts/script-files.ts";
import { toSpeedscope } from "./speedscope.ts";

export const handlers: Handlers<"debug"> = {
  profile_game: async ({ seconds, target, outputPath: typed, overwrite }, call) => {
    const rules = { extensions: [".json"], overwrite, home: call.home, project: call.caller.project };
    if (typed !== undefined) exportPath(typed, rules);
    const { whole, functions, ...measured } = await call.read(recordProfile, {
      seconds,
      keepsAll: typed !== undefined,
    });
    const fileOf = await scriptFiles(call).catch(() => undefined);
    const placed = functions.map(({ names, ...cost }) => ({ ...cost, file: names && fileOf?.(names).file }));
    if (typed === undefined || whole === undefined) return { ...measured, functions: placed };
    // Checked again, since the profile took a while.
    const outputPath = exportPath(typed, rules);
    call.begin();
    await writeAtomically(outputPath, JSON.stringify(toSpeedscope(JSON.parse(whole), target)));
    return { ...measured, functions: placed, outputPath };
  },
};
