import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { parse } from "jsonc-parser";
import type { HubCall } from "../../hub/calls/context.ts";
import { nearbyProjectFiles } from "./project.ts";
import { runRojo } from "./run.ts";
import { parseSourcemap } from "./sourcemap.ts";

interface ProjectNode {
  $className?: string;
  $path?: string | { optional: string };
  $ignoreUnknownInstances?: boolean;
  [child: string]: unknown;
}

interface Mount {
  path: string;
  /** The names from the mount down to the instance. */
  below: string[];
}

const SOURCEMAP_SECONDS = 10;
const SCRIPT_FILE = /\.luau?$/;

/** Which instances of the place Rojo syncs from which files. Paths are given relative to the caller's folder. */
export class Ownership {
  private readonly files = new Map<string, string>();
  /** Instances whose whole content comes from a folder or file: Rojo removes whatever else is under them. */
  private readonly mounts = new Map<string, string>();

  /** The mounts whose project entry tells Rojo to leave other children alone. */
  private readonly lenient = new Set<string>();

  private constructor(private readonly folder: string) {}

  /** Undefined outside a Rojo project. */
  static async of(call: HubCall): Promise<Ownership | undefined> {
    const projectFiles = nearbyProjectFiles(call.caller.project);
    if (projectFiles.length === 0) return undefined;
    const ownership = new Ownership(call.caller.project as string);
    for (const file of projectFiles) await ownership.add(file, call);
    return ownership;
  }

  private async add(projectFile: string, call: HubCall): Promise<void> {
    const folder = dirname(projectFile);
    const tree: ProjectNode | undefined = parse(await Bun.file(projectFile).text())?.tree;
    if (tree?.$className === "DataModel") this.mount(tree, [], folder);
    // Without a working Rojo, the editor's saved sourcemap and the project file still show what it owns.
    const mapped = await runRojo("sourcemap", projectFile, [], SOURCEMAP_SECONDS, call)
      .catch(() => Bun.file(join(folder, "sourcemap.json")).text())
      .then(parseSourcemap)
      .catch(() => []);
    if (mapped[0]?.className !== "DataModel") return;
    for (const { names, className, files } of mapped) {
      const file = files.find((each) => SCRIPT_FILE.test(each)) ?? files[0];
      if (file && className.endsWith("Script")) this.files.set(JSON.stringify(names), resolve(folder, file));
    }
  }

  private mount(node: ProjectNode, names: string[], folder: string): void {
    const path = typeof node.$path === "string" ? node.$path : node.$path?.optional;
    if (path && existsSync(resolve(folder, path))) this.mounts.set(JSON.stringify(names), resolve(folder, path));
    if (node.$ignoreUnknownInstances === true) this.lenient.add(JSON.stringify(names));
    for (const [name, child] of Object.entries(node)) {
      if (name[0] !== "$" && child instanceof Object) this.mount(child as ProjectNode, [...names, name], folder);
    }
  }

  /** The file behind a script. */
  fileOf(names: string[]): string | undefined {
    const file = this.files.get(JSON.stringify(names)) ?? this.onDisk(names);
    return file && this.shown(file);
  }

  /** The folder or file that Rojo syncs over this instance, whether or not a file for it exists there. */
  mountOf(names: string[]): string | undefined {
    const mount = this.nearestMount(names);
    return mount && !this.isLeftAlone(names, mount) ? this.shown(mount.path) : undefined;
  }

  private isLeftAlone(names: string[], { path, below }: Mount): boolean {
    if (below.length === 0 || !this.lenient.has(JSON.stringify(names.slice(0, -below.length)))) return false;
    return isFolder(path) && !readdirSync(path).some((entry) => `${entry}.`.startsWith(`${below[0]}.`));
  }

  private nearestMount(names: string[]): Mount | undefined {
    for (let depth = names.length; depth > 0; depth--) {
      const path = this.mounts.get(JSON.stringify(names.slice(0, depth)));
      if (path) return { path, below: names.slice(depth) };
    }
    return undefined;
  }

  private onDisk(names: string[]): string | undefined {
    const mount = this.nearestMount(names);
    if (!mount || mount.below.some((name) => /[\\/\0]|^\.*$/.test(name))) return undefined;
    if (!isFolder(mount.path)) return mount.below.length === 0 ? mount.path : undefined;
    const path = join(mount.path, ...mount.below);
    const [folder, stem] = isFolder(path) ? [path, "init"] : [dirname(path), basename(path)];
    const file = (isFolder(folder) ? readdirSync(folder) : []).find(
      (name) => SCRIPT_FILE.test(name) && name.replace(/(\.(server|client|plugin))?\.luau?$/, "") === stem,
    );
    return file && join(folder, file);
  }

  private shown(path: string): string {
    return relative(this.folder, path).replaceAll("\\", "/");
  }
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
