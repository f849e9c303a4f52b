import { extname } from "node:path";
import { PLACE_EXTENSIONS } from "../../contract/places.ts";
import { ROJO_SECONDS } from "../../contract/rojo.ts";
import { buildProject } from "../../rojo/build.ts";
import { chooseProjectFile } from "../../rojo/project.ts";
import { runRojo } from "../../rojo/run.ts";
import { instancePath, parseSourcemap } from "../../rojo/sourcemap.ts";
import { exportPath, writeAtomically } from "../../system/files.ts";
import type { Handlers } from "../handler.ts";

export const handlers: Handlers<"rojo"> = {
  rojo_sourcemap: async ({ project, includeNonScripts, filter = "" }, { caller, signal }) => {
    const file = chooseProjectFile(project, caller.project);
    const options = includeNonScripts ? ["--include-non-scripts"] : [];
    const { stdout, warnings } = await runRojo("sourcemap", file, options, ROJO_SECONDS, { ...caller, signal });
    const mapped = parseSourcemap(stdout);
    const root = mapped[0]?.className === "DataModel" ? "game" : "model";
    const instances = mapped
      .map(({ names, className, files }) => ({ path: instancePath(root, names), className, files }))
      .filter(({ path, files }) => [path, ...files].some((text) => text.toLowerCase().includes(filter.toLowerCase())));
    return { instances, warnings };
  },

  rojo_build: async ({ project, output, overwrite }, { caller, signal, home }) => {
    const file = chooseProjectFile(project, caller.project);
    const rules = { extensions: PLACE_EXTENSIONS, overwrite, home, project: caller.project };
    const destination = output === undefined ? undefined : exportPath(output, rules);
    const extension = destination && extname(destination).toLowerCase();
    const { bytes, log } = await buildProject(file, { ...caller, signal }, extension);
    if (destination) await writeAtomically(exportPath(destination, rules), bytes);
    return { output: destination, bytes: bytes.length, log };
  },
};
