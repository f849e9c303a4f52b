import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, sep } from "node:path";
import pLimit from "p-limit";
import { Failure, invalid, messageOf, shown } from "../../contract/errors.ts";
import { jsonIn } from "../../contract/json.ts";
import { nearestHint } from "../../contract/nearest.ts";
import { realPath, writeAtomically } from "../../system/files.ts";
import { type Build, type BuildFile, buildText, within } from "./build.ts";
import { EXAMPLES } from "./examples.ts";
import { isRecord } from "./parts.ts";
import { parseStored } from "./stored.ts";

const HISTORY = ".history";
const MAX_FILE_MEBIBYTES = 32;
const MAX_ID_LENGTH = 200;
/** What no file name may hold on Windows. A library is shared between machines, so it holds everywhere. */
export const UNSAFE_CHARACTERS = /[<>:"/\\|?*\p{Cc}]/gu;
const UNSAFE_NAME = /^$|^\.|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** Saves run one at a time, so that each finds and keeps the one before it. */
const inTurn = pLimit(1);

export interface Saved {
  savedTo: string;
  previousVersion?: string;
}

/** A folder of build files. */
export class Library {
  constructor(readonly folder: string) {}

  /** Where a build of this id is saved. Refuses an id that would lead anywhere else. */
  pathOf(id: string): string {
    const names = id.split("/");
    if (
      id.length > MAX_ID_LENGTH ||
      names.some((name) => UNSAFE_NAME.test(name) || name.search(UNSAFE_CHARACTERS) >= 0)
    ) {
      throw invalid(
        `${shown(id)} is not a library id.`,
        `An id is up to ${MAX_ID_LENGTH} characters of plain file names joined by /, such as medieval/cottage_01.`,
      );
    }
    return this.inside(id);
  }

  ids(): string[] {
    if (!existsSync(this.folder)) return [];
    const files = new Bun.Glob("**/*.json").scanSync({ cwd: this.folder });
    return [...files].map((file) => file.slice(0, -".json".length).replaceAll(sep, "/")).sort();
  }

  async load(id: string): Promise<Build> {
    const path = this.readablePath(id);
    const stored = existsSync(path) ? await readJson(path) : EXAMPLES.get(id);
    if (!stored) {
      const hint = nearestHint(id, [...this.ids(), ...EXAMPLES.keys()]);
      throw new Failure("not_found", `There is no build ${shown(id)} in ${this.folder}.`, hint);
    }
    // The palette and the code go with a refusal, since they are what it takes to mend the build.
    const partial = { palette: stored.palette, generatorCode: stored.generatorCode };
    return within(path, () => parseStored(id, stored), { code: "invalid_file", partial });
  }

  save(build: BuildFile): Promise<Saved> {
    return inTurn(() => this.replace(build));
  }

  private async replace(build: BuildFile): Promise<Saved> {
    const savedTo = this.pathOf(build.id);
    const text = buildText(build);
    checkFileSize(savedTo, Buffer.byteLength(text));
    let previousVersion: string | undefined;
    if (existsSync(savedTo)) {
      let version = 0;
      do previousVersion = this.inside(`${HISTORY}/${build.id}.${++version}`);
      while (existsSync(previousVersion));
      await writeAtomically(previousVersion, await readFile(savedTo));
    }
    await writeAtomically(savedTo, text);
    return { savedTo, previousVersion };
  }

  /** Kept versions can be read by id, though never saved over. */
  private readablePath(id: string): string {
    this.pathOf(id.startsWith(`${HISTORY}/`) ? id.slice(HISTORY.length + 1) : id);
    return this.inside(id);
  }

  private inside(id: string): string {
    const path = join(this.folder, `${id}.json`);
    if (realPath(path).startsWith(join(realPath(this.folder), sep))) return path;
    throw new Failure(
      "forbidden",
      `${path} is reached by a link that leaves the library.`,
      "Use another id, or remove the link.",
    );
  }
}

function checkFileSize(path: string, bytes: number): void {
  if (bytes <= MAX_FILE_MEBIBYTES * 2 ** 20) return;
  throw new Failure("too_large", `${path} is over a build's limit of ${MAX_FILE_MEBIBYTES} MiB.`, "Split the build.");
}

async function readJson(path: string): Promise<Record<string, unknown>> {
  checkFileSize(path, statSync(path).size);
  const bytes = await readFile(path);
  let parsed: unknown;
  try {
    parsed = jsonIn(bytes);
  } catch (thrown) {
    throw new Failure(
      "invalid_file",
      `${path} is not UTF-8 JSON: ${messageOf(thrown)}`,
      "Mend the file and save it as UTF-8.",
    );
  }
  if (isRecord(parsed)) return parsed;
  throw new Failure("invalid_file", `${path} is not a build.`, "A build is an object with a palette and parts.");
}
