import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Failure } from "../contract/errors.ts";
import { ROJO_SECONDS } from "../contract/rojo.ts";
import { Layout } from "./layout.ts";
import { type RojoCaller, runRojo } from "./run.ts";

export interface BuiltProject {
  bytes: Buffer;
  /** False for a library, whose root is no DataModel. */
  isPlace: boolean;
  /** What Rojo printed, with its warnings. */
  log: string;
}

/** Builds with the user's own Rojo. Without `extension`, a place is built as .rbxl and a library as .rbxm. */
export async function buildProject(projectFile: string, caller: RojoCaller, extension?: string): Promise<BuiltProject> {
  const { isPlace } = new Layout(projectFile);
  // Rojo empties its output file before it knows that the build will work.
  const scratch = mkdtempSync(join(tmpdir(), "rojo-build-"));
  try {
    const built = join(scratch, `build${extension ?? (isPlace ? ".rbxl" : ".rbxm")}`);
    const { stdout, warnings } = await runRojo("build", projectFile, ["--output", built], ROJO_SECONDS, caller);
    const log = [stdout.replace(/^Built project to .*/m, "").trim(), warnings].filter(Boolean).join("\n");
    if (existsSync(built)) return { bytes: readFileSync(built), isPlace, log };
    throw new Failure("failed", `rojo build wrote no file. It printed: ${log}`, "Check `rojo --version`.");
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
