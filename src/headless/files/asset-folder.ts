import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { Failure } from "../../contract/errors.ts";
import { readRobloxFileAt, writeBinary } from "../../rbxm/index.ts";
import { namesIn } from "../../system/computer.ts";

const ASSET_FILE = /^(\d+)(?:[ _-]+(.*))?\.rbxmx?$/i;

/** The folder of `--assets`: model files whose names start with an asset's id, as in `123 Oak tree.rbxm`. */
export class AssetFolder {
  private readonly path: string;

  constructor(path: string) {
    this.path = resolve(path);
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return;
    throw new Failure("not_found", `There is no folder at ${path}.`, "Check the path given to --assets.");
  }

  list(): { id: number; name: string; file: string }[] {
    return namesIn(this.path)
      .sort()
      .flatMap((file) => {
        const [, id, name] = ASSET_FILE.exec(file) ?? [];
        return id ? [{ id: Number(id), name: name || `Asset ${id}`, file }] : [];
      });
  }

  /** In the binary form, whichever the file has. */
  read(id: number): Uint8Array | undefined {
    const files = this.list().flatMap((asset) => (asset.id === id ? [asset.file] : []));
    if (files.length > 1) throw new Error(`Asset ${id} has several files in --assets: ${files.join(", ")}. Keep one.`);
    return files.length === 0 ? undefined : writeBinary(readRobloxFileAt(join(this.path, files[0])));
  }
}
