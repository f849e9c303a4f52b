import { existsSync, mkdirSync, readFileSync, rmdirSync, rmSync, symlinkSync } from "node:fs";
import { readlink, unlink } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { PRODUCT, VERSION } from "../contract/version.ts";
import { type Computer, namesIn } from "../system/computer.ts";
import { writeAtomically } from "../system/files.ts";
import { renamePatiently } from "../system/renaming.ts";
import { readReceipt, rememberPort, updateReceipt } from "./receipt.ts";
import { programPath, type Setup, type Step } from "./setup.ts";

export function hasContent(path: string, content: Uint8Array): boolean {
  return existsSync(path) && readFileSync(path).equals(content);
}

export function installProgram({ computer, settings, executable }: Setup): Step {
  if (!executable) return { summary: "Program: clients will run it from this checkout" };
  const path = programPath(computer);
  const content = readFileSync(executable);
  if (hasContent(path, content)) return { summary: `Program: ${path} is up to date` };
  // Downloads have no version in their names, so an old one is easily run by mistake.
  const { version = VERSION } = readReceipt(settings.home);
  const goesBack = existsSync(path) && Bun.semver.order(version, VERSION) > 0;
  return {
    summary: `Program: ${existsSync(path) ? "replace" : "copy to"} ${path}${goesBack ? `, which is the newer ${version}` : ""}`,
    caveat: goesBack,
    essential: true,
    async apply() {
      // Written anew rather than copied, which would carry the download's quarantine mark along.
      await writeAtomically(`${path}.new`, content, 0o755);
      // Windows cannot replace a running program, but can rename it.
      if (computer.platform === "win32" && existsSync(path)) renamePatiently(path, `${path}.${Date.now()}.old`);
      renamePatiently(`${path}.new`, path);
      await removeUnlessRunning(copiesOf(path).filter((copy) => copy !== path));
      await updateReceipt(settings.home, (receipt) => {
        receipt.version = VERSION;
      });
      await rememberPort(settings);
      return undefined;
    },
  };
}

/** Never hides another command of the name: behind the link, npm's newer launcher could not upgrade anything. */
export function linkProgram({ computer, executable }: Setup): Step[] {
  const link = linkPath(computer);
  if (!executable || !link || Bun.which(PRODUCT, { PATH: computer.environment.PATH ?? "" })) return [];
  if (namesIn(dirname(link)).includes(PRODUCT)) return [];
  const apply = async (): Promise<string | undefined> => {
    try {
      mkdirSync(dirname(link), { recursive: true });
      symlinkSync(programPath(computer), link);
      return undefined;
    } catch (error) {
      return `${link} could not be made (${(error as NodeJS.ErrnoException).code}). Clients do not need it.`;
    }
  };
  return [{ summary: `Command: link ${link} to the program`, apply }];
}

export function removeProgram({ computer }: Setup): Step[] {
  const path = programPath(computer);
  if (copiesOf(path).length === 0) return [];
  const apply = async (): Promise<string | undefined> => {
    const link = linkPath(computer);
    if (link && (await readlink(link).catch(() => undefined)) === path) rmSync(link);
    await removeUnlessRunning(copiesOf(path));
    if (copiesOf(path).length > 0)
      return `The program could not be deleted, as when it is running. Close your MCP clients, then delete ${dirname(path)}.`;
    if (namesIn(dirname(path)).length === 0) rmdirSync(dirname(path));
    return undefined;
  };
  return [{ summary: `Program: remove ${path}`, apply }];
}

/** Where most shells outside Windows look for a user's own commands. */
function linkPath({ platform, userHome }: Computer): string | undefined {
  return platform === "win32" ? undefined : join(userHome, ".local", "bin", PRODUCT);
}

function copiesOf(path: string): string[] {
  return namesIn(dirname(path))
    .filter((name) => name.replace(/\.(\d+\.old|new)$/, "") === basename(path))
    .map((name) => join(dirname(path), name));
}

/** Windows refuses to delete a running program, under more than one error code. The next install tries again. */
async function removeUnlessRunning(files: string[]): Promise<void> {
  await Promise.allSettled(files.map((file) => unlink(file)));
}
