import { join } from "node:path";
import { compileExecutable } from "../bin/compile.ts";
import { prepareLuau } from "../src/headless/vm/patches.ts";
import { writeAreaLoaders } from "./areas.ts";
import { buildServices } from "./engine/build.ts";
import { buildPlugin } from "./plugin/build.ts";

const ROOT = join(import.meta.dir, "..");

export const ENTRY: string = join(ROOT, "src", "main.ts");
export const BINARY: string = join(
  ROOT,
  "dist",
  process.platform === "win32" ? "rbx-studio-mcp.exe" : "rbx-studio-mcp",
);

/** Makes what the executable embeds: the plugin, the Luau VM and the engine's classes. */
export async function prepareAssets(): Promise<void> {
  await writeAreaLoaders();
  await prepareLuau();
  await Promise.all([buildPlugin(), buildServices()]);
}

export async function build(): Promise<void> {
  await prepareAssets();
  await compileExecutable(ENTRY, BINARY);
}

if (import.meta.main) {
  await build();
  console.log(`Built ${BINARY}`);
}
