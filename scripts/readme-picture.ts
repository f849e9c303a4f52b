// Redraws the pictures in the README and docs/seeing.md with the built executable: `bun scripts/readme-picture.ts`.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BINARY } from "./build.ts";

const ROOT = join(import.meta.dir, "..");
const PLACE = join(ROOT, "examples", "coin-run", "coin-run.rbxlx");
const PICTURE = join(ROOT, "docs", "images", "coin-run.png");

const home = mkdtempSync(join(tmpdir(), "rbx-picture-"));
try {
  const command = [BINARY, "headless", PLACE, "--play", "--seed", "1", "--screenshot", PICTURE, "--overwrite"];
  const env = { ...process.env, RBX_STUDIO_MCP_HOME: home };
  process.exitCode = await Bun.spawn(command, { env, stdio: ["ignore", "inherit", "inherit"] }).exited;
} finally {
  rmSync(home, { recursive: true, force: true });
}
