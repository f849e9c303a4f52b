import { isUtf8 } from "node:buffer";
import { accessSync, constants, existsSync, lstatSync, readFileSync, readlinkSync, rmSync, statSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { Failure } from "../../contract/errors.ts";
import { realPath, writeAtomically } from "../../system/files.ts";
import { type Format, isTable, type Table, valueAt, withValue } from "./format.ts";
import { jsonFormat } from "./json.ts";
import { tomlFormat } from "./toml.ts";

/** A file in which an MCP client lists its servers. */
export interface ConfigFile {
  /** The client's name, as people write it. */
  client: string;
  path: string;
  /** The key of the table of servers. */
  section: string;
  trailingCommas?: true;
  /** Entries say `"type": "stdio"`. */
  typed?: true;
  /** The client reads plain JSON, and a comment costs it every server. */
  strict?: true;
  /** What else a new entry needs. */
  extras?: Table;
  /** The variable for which the client puts the open folder into an entry. */
  workspace?: string;
}

const BOM = "\uFEFF";

export function formatOf(file: ConfigFile): Format {
  return extname(file.path) === ".toml"
    ? tomlFormat
    : jsonFormat({ allowTrailingComma: file.trailingCommas, disallowComments: file.strict });
}

/** Someone else's config. Each edit is parsed again and refused unless it changed exactly what it was meant to. */
export class ConfigDocument {
  private readonly original: Buffer | undefined;
  private readonly format: Format;
  /** Several clients cannot read a file that starts with a byte order mark, so saving drops it. */
  readonly hasBom: boolean;
  private text: string;
  private data: Table;
  changed = false;

  constructor(readonly file: ConfigFile) {
    this.format = formatOf(file);
    this.original = this.read();
    if (this.original && !isUtf8(this.original)) throw this.refusal("it is not saved as UTF-8");
    const text = this.original?.toString() ?? "";
    this.hasBom = text.startsWith(BOM);
    this.text = this.hasBom ? text.slice(BOM.length) : text;
    this.data = this.parse(this.text);
  }

  get existed(): boolean {
    return this.original !== undefined;
  }

  /** True where it has neither settings nor comments, and has not been linked into someone's dotfiles. */
  get isDisposable(): boolean {
    return /^\s*(\{\s*\}\s*)?$/.test(this.text) && !isLink(this.file.path);
  }

  get(path: string[]): unknown {
    return valueAt(this.data, path);
  }

  /** The table's own tables, by name. */
  tablesIn(path: string[]): [string, Table][] {
    const table = this.get(path);
    return isTable(table) ? Object.entries(table).filter((entry): entry is [string, Table] => isTable(entry[1])) : [];
  }

  /** `undefined` removes the value. A table is changed key by key, so it keeps its place and its comments. */
  set(path: string[], value: unknown): void {
    const current = this.get(path);
    if (Bun.deepEquals(current, value)) return;
    if (isTable(current) && isTable(value)) {
      for (const key of Object.keys({ ...value, ...current })) this.set([...path, key], valueAt(value, [key]));
      return;
    }
    if (!this.changed) this.checkWritable();
    const parentPath = path.slice(0, -1);
    const parent = this.get(parentPath);
    if (parent === undefined || parent === null) {
      this.set(parentPath, withValue({}, path.slice(-1), value));
      return;
    }
    if (!isTable(parent)) throw this.refusal(`"${parentPath.join(".")}" is not a set of named values`);
    const text = this.format.set(this.text, path, value);
    const data = this.parse(text);
    if (!Bun.deepEquals(withoutEmptyTables(data), withoutEmptyTables(withValue(this.data, path, value)))) {
      throw this.refusal(`"${path.join(".")}" cannot be changed safely, as when a key is written twice`);
    }
    this.text = text;
    this.data = data;
    this.changed = true;
  }

  /** Counts the loss of the byte order mark as a change. */
  dropBom(): void {
    this.checkWritable();
    this.changed = true;
  }

  /** Writes the changes, and returns the path of the copy that it kept of the old file. */
  async save(home: string): Promise<string | undefined> {
    const backup = await this.backUp(home);
    await writeAtomically(this.file.path, this.text);
    return backup;
  }

  async delete(home: string): Promise<string | undefined> {
    const backup = await this.backUp(home);
    rmSync(this.file.path);
    return backup;
  }

  private read(): Buffer | undefined {
    try {
      return readFileSync(this.file.path);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "ENOENT") return undefined;
      throw this.refusal(`it cannot be read (${code})`, "Check that it is a file that you may use, and try again.");
    }
  }

  /** Checked before the first edit, so that a plan and a dry run show it. Saving would replace the file or link. */
  private checkWritable(): void {
    const { path } = this.file;
    if (!this.existed && isLink(path)) {
      throw this.refusal(`it is a link to ${readlinkSync(path)}, which does not exist`);
    }
    const folder = dirname(realPath(path));
    const hint = "Make it writable and try again.";
    // The mark is honoured for an administrator too.
    if (this.existed && (!mayWrite(path) || (statSync(path).mode & 0o222) === 0)) {
      throw this.refusal("it is read-only", hint);
    }
    if (existsSync(folder) && !mayWrite(folder)) throw this.refusal(`the folder ${folder} is read-only`, hint);
  }

  private async backUp(home: string): Promise<string | undefined> {
    if (!this.original) return undefined;
    const backup = backupPath(home, this.file.path);
    await writeAtomically(backup, this.original, 0o600);
    return backup;
  }

  private parse(text: string): Table {
    try {
      return this.format.parse(text);
    } catch (error) {
      throw error instanceof SyntaxError ? this.refusal(error.message) : error;
    }
  }

  private refusal(cause: string, hint = "Mend it and try again."): Failure {
    return new Failure("invalid_file", `${this.file.path} was left as it is: ${cause}.`, hint);
  }
}

/** A new name in the config folder for a copy of `path`. */
export function backupPath(home: string, path: string): string {
  const time = new Date().toISOString().replace(/[:.]/g, "-");
  return join(home, "backups", `${time}-${crypto.randomUUID().slice(0, 4)}-${basename(path)}`);
}

function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true;
}

function mayWrite(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** A TOML table with no header of its own vanishes with its last key. */
function withoutEmptyTables(value: unknown): unknown {
  if (!isTable(value) || value instanceof Date) return value;
  const entries = Object.entries(value).map(([key, inner]) => [key, withoutEmptyTables(inner)]);
  return entries.some(([, inner]) => inner !== undefined) ? Object.fromEntries(entries) : undefined;
}
