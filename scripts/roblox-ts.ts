import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const ROOT = join(import.meta.dir, "..");

export interface LuauProject {
  /** Its tsconfig file. */
  config: string;
  /** Patterns for its sources, from the repository's root. */
  sources: string[];
  out: string;
  options?: string[];
}

/** Compiles TypeScript to Luau. It takes seconds, so it is skipped while the sources are those of the last time. */
export async function compileToLuau({ config, sources, out, options = [] }: LuauProject): Promise<void> {
  const hasher = new Bun.CryptoHasher("sha256")
    .update(readFileSync(config))
    .update(readFileSync(join(ROOT, "package.json")));
  for (const file of sources.flatMap((pattern) => [...new Bun.Glob(pattern).scanSync(ROOT)]).sort())
    hasher.update(file).update(readFileSync(join(ROOT, file)));
  const [stamp, hash] = [join(out, "sources.sha256"), hasher.digest("hex")];
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  rmSync(stamp, { force: true });
  const compiler = join(ROOT, "node_modules", "roblox-ts", "out", "CLI", "cli.js");
  const command = [process.execPath, compiler, "--type", "model", "--project", config, ...options];
  if (await Bun.spawn(command, { stdio: ["ignore", "inherit", "inherit"] }).exited)
    throw new Error(`${config} did not compile.`);
  writeFileSync(stamp, hash);
}
