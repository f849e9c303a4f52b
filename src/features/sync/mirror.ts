import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { Type } from "@sinclair/typebox";
import { Check } from "@sinclair/typebox/value";
import { Failure } from "../../contract/errors.ts";
import { jsonIn, userText } from "../../contract/json.ts";
import { exportPath, writeAtomically } from "../../system/files.ts";
import { parseFilePath, type ScriptClass } from "./names.ts";

const STATE_FILE = ".rbx-sync.json";
const TRASH = ".trash";
export const SOURCEMAP = "sourcemap.json";

const State = Type.Object({
  version: Type.Literal(1),
  place: Type.String(),
  /** By key: what both sides held when they were last in step, and the counts of namesakes on the way to it. */
  scripts: Type.Record(Type.String(), Type.Object({ content: Type.String(), namesakes: Type.String() })),
});
export type Agreed = (typeof State.static)["scripts"];

export interface ScriptFile {
  path: string;
  className: ScriptClass;
  extension: string;
  /** With LF line ends and no byte order mark. */
  source: string;
  revision: string;
  usesCrlf: boolean;
  /** Why it cannot be read as one script. */
  problem?: string;
}

/** The folder that mirrors a place's scripts. Nothing in it is ever deleted or replaced without a copy in its trash. */
export class Mirror {
  readonly folder: string;
  readonly agreed: Agreed;
  private readonly trash = join(
    TRASH,
    `${new Date().toISOString().replace(/[:.]/g, "-")}-${crypto.randomUUID().slice(0, 4)}`,
  );

  constructor(
    typed: string,
    home: string,
    project: string | undefined,
    private readonly place: string,
  ) {
    this.folder = dirname(
      exportPath(join(typed, STATE_FILE), { extensions: [".json"], overwrite: true, home, project }),
    );
    this.agreed = this.readState();
  }

  private readState(): Agreed {
    const path = join(this.folder, STATE_FILE);
    if (!existsSync(path)) {
      if (!existsSync(join(this.folder, SOURCEMAP))) return {};
      throw new Failure(
        "conflict",
        `${this.folder} holds a ${SOURCEMAP} that sync did not write.`,
        "Choose another folder, or delete that file.",
      );
    }
    let state: unknown;
    try {
      state = jsonIn(readFileSync(path));
    } catch {}
    const hint = `Choose another folder. Or delete ${STATE_FILE} and ${SOURCEMAP} there: scripts that differ are then conflicts.`;
    if (!Check(State, state)) throw new Failure("invalid_file", `${path} is damaged, or from a newer release.`, hint);
    if (state.place !== this.place)
      throw new Failure("conflict", `${this.folder} mirrors ${state.place}, not ${this.place}.`, hint);
    return state.scripts;
  }

  saveState(): Promise<void> {
    return this.writeJson(STATE_FILE, { version: 1, place: this.place, scripts: this.agreed });
  }

  async writeJson(name: string, value: object): Promise<void> {
    const [path, text] = [join(this.folder, name), `${JSON.stringify(value)}\n`];
    if (!existsSync(path) || readFileSync(path, "utf8") !== text) await writeAtomically(path, text);
  }

  /** By key. Links and names that start with a dot are not followed. */
  scan(): Map<string, ScriptFile> {
    const files = new Map<string, ScriptFile>();
    const found = existsSync(this.folder)
      ? new Bun.Glob("*/**/*.{lua,luau}").scanSync({ cwd: this.folder, followSymlinks: false })
      : [];
    for (const path of [...found].map((each) => each.replaceAll("\\", "/")).sort()) {
      const { key, ...kind } = parseFilePath(path) as NonNullable<ReturnType<typeof parseFilePath>>;
      const other = files.get(key);
      if (other) other.problem = `${path} stands for the same script. Delete one of them.`;
      else files.set(key, { path, ...kind, ...this.read(path) });
    }
    return files;
  }

  private read(path: string): Pick<ScriptFile, "source" | "revision" | "usesCrlf" | "problem"> {
    const bytes = readFileSync(join(this.folder, path));
    try {
      const text = userText(bytes);
      const source = text.replaceAll("\r\n", "\n");
      return { source, revision: Bun.SHA256.hash(source, "hex").slice(0, 12), usesCrlf: source !== text };
    } catch {
      return { source: "", revision: "", usesCrlf: false, problem: "it is not saved as UTF-8. Save it so." };
    }
  }

  /** Whether the path still holds what the scan found there, since an editor may save at any moment. */
  isUnchanged(path: string, scanned: ScriptFile | undefined): boolean {
    const exists = existsSync(join(this.folder, path));
    return scanned ? exists && this.read(path).revision === scanned.revision : !exists;
  }

  write(path: string, text: string): Promise<void> {
    return writeAtomically(join(this.folder, path), text);
  }

  keepInTrash(path: string, text: string): Promise<void> {
    return this.write(join(this.trash, path), text);
  }

  moveToTrash(path: string): void {
    this.move(path, join(this.trash, path));
  }

  /** Returns false, and does nothing, if `to` is taken. */
  move(from: string, to: string): boolean {
    const [source, destination] = [join(this.folder, from), join(this.folder, to)];
    if (existsSync(destination)) return false;
    mkdirSync(dirname(destination), { recursive: true });
    renameSync(source, destination);
    for (let left = dirname(source); left !== this.folder && readdirSync(left).length === 0; left = dirname(left))
      rmdirSync(left);
    return true;
  }
}
