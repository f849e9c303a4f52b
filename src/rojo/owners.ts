import { dirname, relative, resolve } from "node:path";
import type { SyncedNode } from "../contract/wire.ts";
import { Layout, SCRIPT_FILE, stampOf } from "./layout.ts";
import { nearbyProjectFiles } from "./project.ts";
import { type RojoCaller, runRojo } from "./run.ts";
import { type SourcemapNode, sourcemapIn } from "./sourcemap.ts";

const SOURCEMAP_SECONDS = 10;
const MOST_PROJECTS_KEPT = 16;

interface Known {
  layout: Layout;
  stamp: string;
  /** The layout as Rojo itself corrects it, by the PATH in which Rojo was looked for. */
  trees: Map<string | undefined, Promise<SyncedNode>>;
}

const known = new Map<string, Known>();

/** Read again, and so given to Rojo again, only once the project's shape has changed. */
function current(file: string): Known {
  let project = known.get(file);
  known.delete(file);
  if (!project || stampOf(project.layout.structure) !== project.stamp) {
    const layout = new Layout(file);
    project = { layout, stamp: stampOf(layout.structure), trees: new Map() };
  }
  known.set(file, project);
  if (known.size > MOST_PROJECTS_KEPT) known.delete(known.keys().next().value as string);
  return project;
}

function treeOf({ layout, trees }: Known, { searchPath }: RojoCaller): Promise<SyncedNode> {
  return trees.getOrInsertComputed(searchPath, () =>
    runRojo("sourcemap", layout.file, ["--include-non-scripts"], SOURCEMAP_SECONDS, { searchPath })
      .then(({ stdout }) => corrected(layout.root, sourcemapIn(stdout) as SourcemapNode, dirname(layout.file)))
      // Without a working Rojo, its standard rules still show what it owns.
      .catch(() => layout.root),
  );
}

/** Only Rojo knows what a project's `syncRules` add and its `globIgnorePaths` leave out. */
function corrected(expected: SyncedNode, { children = [] }: SourcemapNode, folder: string): SyncedNode {
  if (expected.isWhole) return expected;
  const byName = new Map(expected.children?.map((child) => [child.name, child]));
  const actual = children.map((child) => {
    const { name, className, filePaths = [] } = child;
    const file = filePaths.find((each) => SCRIPT_FILE.test(each)) ?? filePaths[0];
    const from = file === undefined ? expected.from : resolve(folder, file);
    return corrected(byName.get(name) ?? { name, from, isScript: className.endsWith("Script") }, child, folder);
  });
  return { ...expected, children: actual.length > 0 ? actual : undefined };
}

/** Which instances of a place Rojo syncs from which files. Paths are given relative to `folder`. */
export class Owners {
  /** For a place in Studio, or one opened from a place file. Undefined where no project around `folder` syncs to it. */
  static async around(folder: string, placeId: string, caller: RojoCaller): Promise<Owners | undefined> {
    const serving = nearbyProjectFiles(folder)
      .map(current)
      .filter(({ layout }) => layout.isPlace && layout.serves(placeId));
    const usual = serving.filter(({ layout }) => /[\\/]default\.project\.\w+$/.test(layout.file));
    const trees = await Promise.all((usual.length > 0 ? usual : serving).map((each) => treeOf(each, caller)));
    return trees.length > 0 ? new Owners(trees, folder) : undefined;
  }

  /** For the place that was built from this project. */
  static async ofBuilt(file: string, folder: string, caller: RojoCaller): Promise<Owners> {
    const project = current(file);
    const tree = await treeOf(project, caller);
    const within = (name: string, child: SyncedNode) => ({ name, from: file, isOpen: true, children: [child] });
    return new Owners([project.layout.isPlace ? tree : within("game", within("Workspace", tree))], folder);
  }

  private constructor(
    private readonly trees: SyncedNode[],
    private readonly folder: string,
  ) {}

  /** The file behind a script. */
  fileOf(names: string[]): string | undefined {
    const found = this.nearest(names).find(({ node, depth }) => depth === names.length && node.isScript);
    return found && this.shown(found.node.from);
  }

  /** The folder or file that Rojo syncs over a script here, whether or not one exists yet. */
  mountOf(names: string[]): string | undefined {
    const found = this.nearest(names).find(({ node, depth }) =>
      depth === names.length ? node.isScript || node.isWhole : depth > 0 && !node.isOpen,
    );
    return found && this.shown(found.node.from);
  }

  /** The trees, as the plugin checks a write against them. */
  forPlugin(): SyncedNode[] {
    const shown = (node: SyncedNode): SyncedNode => ({
      ...node,
      from: this.shown(node.from),
      children: node.children?.map(shown),
    });
    return this.trees.map(shown);
  }

  /** In each tree, the deepest node on the way to `names`. */
  private nearest(names: string[]): { node: SyncedNode; depth: number }[] {
    return this.trees.map((root) => {
      let [node, depth] = [root, 0];
      for (const name of names) {
        const child = node.children?.find((each) => each.name === name);
        if (!child) break;
        [node, depth] = [child, depth + 1];
      }
      return { node, depth };
    });
  }

  private shown(path: string): string {
    return relative(this.folder, path).replaceAll("\\", "/") || ".";
  }
}
