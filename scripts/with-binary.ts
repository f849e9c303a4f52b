import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BINARY, build } from "./build.ts";

/** Builds the executable, runs Bun with these arguments against it in a temporary folder of its own, and exits. */
export async function runWithBinary(args: string[]): Promise<never> {
  await build();
  const scratch = mkdtempSync(join(tmpdir(), "rbx-"));
  const { exitCode } = Bun.spawnSync([process.execPath, ...args], {
    cwd: join(import.meta.dir, ".."),
    env: { ...process.env, RBX_TEST_BINARY: BINARY, TMPDIR: scratch, TEMP: scratch, TMP: scratch },
    stdio: ["ignore", "inherit", "inherit"],
  });
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  process.exit(exitCode ?? 1);
}
