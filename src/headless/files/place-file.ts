import { statSync } from "node:fs";
import { basename, extname, resolve } from "node:path";
import { Failure } from "../../contract/errors.ts";
import { formOfFileAt } from "../../rbxm/disk.ts";
import {
  createInstance,
  isPlace,
  type RbxFile,
  type RbxInstance,
  readRobloxFileAt,
  writeBinary,
  writeXml,
} from "../../rbxm/index.ts";
import { markAsNew } from "../../rbxm/new-instances.ts";
import { realPath } from "../../system/files.ts";
import type { RecoveryFile } from "./recovery-files.ts";
import { fingerprintOf, replaceSafely } from "./safe-replace.ts";
import { TEMPLATES, type Template } from "./templates.ts";

/** Each takes about 1 KB of the 1.75 GiB that a VM can have, and editing needs room too. */
const MOST_INSTANCES = 1_000_000;

/** The file that a window was opened from. A model opens as a place that has it in Workspace. */
export class PlaceFile {
  readonly name: string;
  readonly isModel: boolean;
  /** Its real path. */
  readonly path: string | undefined;
  readonly isXml: boolean;
  /** The children of `game`. */
  services: RbxInstance[];
  /** By path: the fingerprint of each file as this window last read or wrote it. */
  readonly seen = new Map<string, string | undefined>();
  private readonly file: RbxFile;

  /** With no path, a new place from the template. */
  constructor(path: string | undefined, from: Template | { name: string; create(): RbxFile } = "example") {
    const template = typeof from === "string" ? TEMPLATES[from] : from;
    this.name = path ? basename(path, extname(path)) : template.name;
    this.path = path && realPath(resolve(checked(path)));
    // First, so that a change during the reading counts as one after it.
    if (this.path) this.seen.set(this.path, fingerprintOf(this.path));
    this.file = path ? read(path) : template.create();
    this.isXml = path !== undefined && formOfFileAt(path) === "xml";
    this.isModel = !isPlace(this.file);
    this.services = this.isModel ? [bareWorkspace(this.file.roots)] : this.file.roots;
  }

  /** Takes up where an earlier window on this file left off. */
  recover({ path, seen }: RecoveryFile): void {
    this.services = read(path).roots;
    this.seen.set(this.path as string, seen);
  }

  /** The file's bytes in the form that the path's extension names. Its own file keeps the form that it had. */
  encode(services: RbxInstance[], path: string): Uint8Array {
    const extension = extname(path).toLowerCase();
    const [isModel, isXml] =
      path === this.path ? [this.isModel, this.isXml] : [extension.startsWith(".rbxm"), extension.endsWith("x")];
    return (isXml ? writeXml : writeBinary)({ ...this.file, roots: isModel ? this.modelIn(services) : services });
  }

  async save(
    services: RbxInstance[],
    path: string,
    options: { home: string; force?: boolean },
  ): Promise<{ bytes: number; backup?: string }> {
    const bytes = this.encode(services, path);
    const { fingerprint, backup } = await replaceSafely(path, bytes, {
      seen: this.seen.get(path),
      force: options.force,
      home: options.home,
    });
    this.seen.set(path, fingerprint);
    return { bytes: bytes.length, backup };
  }

  private modelIn(services: RbxInstance[]): RbxInstance[] {
    const bare = bareWorkspace([]).properties;
    const isBareWorkspace = ({ className, properties }: RbxInstance) =>
      className === "Workspace" && Object.keys(properties).every((name) => name in bare);
    const lost = services.filter((service) => !this.isModel || !isBareWorkspace(service)).map(({ name }) => name);
    if (lost.length === 0) return services[0].children;
    throw new Failure(
      "invalid_argument",
      `A model file cannot hold ${lost.slice(0, 5).join(", ")}${lost.length > 5 ? " and more" : ""}.`,
      "Save it as .rbxl or .rbxlx.",
    );
  }
}

function bareWorkspace(children: RbxInstance[]): RbxInstance {
  return markAsNew(createInstance("Workspace", "Workspace", {}, children));
}

function checkInstances(count: number): void {
  if (count <= MOST_INSTANCES) return;
  throw new Failure(
    "too_large",
    `The file has more than ${MOST_INSTANCES.toLocaleString("en-US")} instances, which is the limit without Studio.`,
    "Open it in Roblox Studio, or split it into smaller models.",
  );
}

function checked(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return path;
  throw new Failure("not_found", `There is no file at ${path}.`, "Name a .rbxl, .rbxlx, .rbxm or .rbxmx file.");
}

function read(path: string): RbxFile {
  try {
    return readRobloxFileAt(path, checkInstances);
  } catch (thrown) {
    const { code, message, hint } = Failure.from(thrown);
    throw new Failure(code, `${path}: ${message}`, hint);
  }
}
