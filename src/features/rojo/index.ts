import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { Failure } from "../../contract/errors.ts";
import { ROJO_SECONDS } from "../../contract/rojo.ts";
import { exportPath, writeAtomically } from "../../system/files.ts";
import type { Handlers } from "../handler.ts";
import { chooseProjectFile } from "./project.ts";
import { runRojo } from "./run.ts";
import { instancePath, parseSourcemap } from "./sourcemap.ts";

const EXTENSIONS = [".rbxl", ".rbxlx", ".rbxm", ".rbxmx"];

export const handlers: Handlers<"rojo"> = {
  rojo_sourcemap: async ({ project, includeNonScripts, filter = "" }, call) => {
    const file = chooseProjectFile(project, call.caller.project);
    const options = includeNonScripts ? ["--include-non-scripts"] : [];
    const mapped = parseSourcemap(await runRojo("sourcemap", file, options, ROJO_SECONDS, call));
    const root = mapped[0]?.className === "DataModel" ? "game" : "model";
    const instances = mapped
      .map(({ names, className, files }) => ({ path: instancePath(root, names), className, files }))
      .filter(({ path, files }) => [path, ...files].some((text) => text.toLowerCase().includes(filter.toLowerCase())));
    return { instances };
  },

  rojo_build: async ({ project, output, overwrite }, call) => {
    const file = chooseProjectFile(project, call.caller.project);
    const rules = { extensions: EXTENSIONS, overwrite, home: call.home, project: call.caller.project };
    const destination = output === undefined ? undefined : exportPath(output, rules);
    // Rojo empties its output file before it knows that the build will work.
    const scratch = mkdtempSync(join(tmpdir(), "rojo-build-"));
    try {
      const built = join(scratch, destination ? basename(destination) : "check.rbxl");
      const log = (await runRojo("build", file, ["--output", built], ROJO_SECONDS, call)).trim();
      if (!(await Bun.file(built).exists())) {
        throw new Failure("failed", `rojo build wrote no file. It printed: ${log}`, "Check `rojo --version`.");
      }
      const bytes = readFileSync(built);
      if (destination) await writeAtomically(exportPath(destination, rules), bytes);
      return { output: destination, bytes: bytes.length, log };
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  },
};
