import { deserializeModel, serializeModel } from "../../contract/assets.ts";
import { exportPath, writeAtomically } from "../../system/files.ts";
import type { Handlers } from "../handler.ts";
import { loadModel } from "./source.ts";

export const handlers: Handlers<"assets"> = {
  export_rbxm: async ({ instance_paths, output_path, overwrite }, call) => {
    const rules = { extensions: [".rbxm"], overwrite, home: call.home, project: call.caller.project };
    exportPath(output_path, rules);
    const { base64, count, note } = await call.read(serializeModel, { paths: instance_paths });
    const bytes = Buffer.from(base64, "base64");
    // Checked again, since Studio may have taken a while.
    const path = exportPath(output_path, rules);
    call.begin();
    await writeAtomically(path, bytes);
    return { output_path: path, bytes_written: bytes.length, instance_count: count, note };
  },

  import_rbxm: async ({ source, parent_path, keepScripts }, call) => {
    const base64 = (await loadModel(source, call)).toBase64();
    return call.send(deserializeModel, {
      base64,
      parent: parent_path,
      untrusted: source.url !== undefined || keepScripts === false,
      keepScripts: keepScripts === true,
    });
  },
};
