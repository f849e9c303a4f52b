import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The engine's Luau by module name, written and compiled. Imported as a macro, so that the executable holds the text. */
export function luauSources(): Record<string, string> {
  const folder = join(import.meta.dir, "..", "luau");
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".luau"));
  const written = files.map((file) => [
    file.replaceAll("\\", "/").replace(/\.luau$/, ""),
    readFileSync(join(folder, file), "utf8"),
  ]);
  const services = readFileSync(join(import.meta.dir, "..", "..", "..", "build", "services.json"), "utf8");
  return { ...Object.fromEntries(written), ...JSON.parse(services) };
}
