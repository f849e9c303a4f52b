import { readRobloxFile } from "../../rbxm/index.ts";
import { buildProject } from "../../rojo/build.ts";
import { Layout, stampOf } from "../../rojo/layout.ts";
import { chooseProjectFile, isProjectPath } from "../../rojo/project.ts";
import { realPath } from "../../system/files.ts";
import { PlaceFile } from "./place-file.ts";

/** A Rojo project, as the user's own Rojo last built it. */
export class BuiltProject {
  /** Undefined where the path names a place or model file. */
  static async at(path: string | undefined): Promise<BuiltProject | undefined> {
    if (path === undefined || !isProjectPath(path)) return undefined;
    return BuiltProject.from(realPath(chooseProjectFile(path, process.cwd())));
  }

  static async from(file: string): Promise<BuiltProject> {
    const layout = new Layout(file);
    const paths = [...layout.structure, ...layout.contents];
    // First, so that a change during the build counts as one after it.
    const stamp = stampOf(paths);
    const { bytes } = await buildProject(file, {});
    const place = new PlaceFile(undefined, {
      name: layout.root.name || "Project",
      create: () => readRobloxFile(bytes),
    });
    return new BuiltProject(file, place, paths, stamp);
  }

  private constructor(
    readonly file: string,
    readonly place: PlaceFile,
    private readonly paths: string[],
    private readonly stamp: string,
  ) {}

  get isStale(): boolean {
    return stampOf(this.paths) !== this.stamp;
  }
}
