import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { tempFolder } from "./hub.ts";

/** The real Rojo, where it is on PATH. `.ci/run` installs it, and its tests report as skipped without it. */
export const rojo = Bun.which("rojo");

/** Writes files by their relative paths, objects as JSON, and returns their folder. */
export function writeFiles(files: Record<string, string | object>, folder = join(tempFolder(), "my game; $(é)")) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof content === "string" ? content : JSON.stringify(content));
  }
  return folder;
}

export const placeProject = (services: object, more = {}) => ({
  name: "game",
  tree: { $className: "DataModel", ...services },
  ...more,
});

/** A project that owns the example place's two scripts. */
export function writeRojoProject(folder?: string): string {
  const services = {
    ReplicatedStorage: { Score: { $path: "src/score.luau" } },
    ServerScriptService: { $className: "ServerScriptService", $path: "src/server" },
  };
  const files = { "src/score.luau": "", "src/server/Welcome.server.luau": "" };
  return writeFiles({ "default.project.json": placeProject(services), ...files }, folder);
}
