import { sizeOf } from "../../../compare/comparison.ts";
import { findAtPath } from "../../../compare/find.ts";
import type { Change, Tree } from "../../../compare/index.ts";
import { Failure, shown } from "../../../contract/errors.ts";
import type { RbxInstance } from "../../../rbxm/index.ts";
import type { Sides } from "./sides.ts";

export const [WAS, NOW] = ["was:", "now:"];

/** The instances of both sides that some paths cover: all under them, and all under their counterparts. */
export class Scope {
  private readonly members = new Set<RbxInstance>();
  /** The paths of its tops in the earlier tree, which still hold after a restore. */
  readonly earlierPaths?: string[];

  /** Without paths it covers everything. */
  constructor(
    private readonly sides: Sides,
    paths: string[] | undefined,
  ) {
    if (!paths) return;
    const found = [...sides.live.capture.found];
    const tops = paths.flatMap((path) =>
      /^@\w+-\w+$/.test(path) ? this.withId(path, found.shift()) : locate(sides, path),
    );
    const { afterOf, beforeOf } = sides.pairs;
    const earlier = tops.map((top) => beforeOf.get(top) ?? top).filter((top) => isIn(sides.before, top));
    this.earlierPaths = earlier.map((top) => WAS + sides.describer.earlier.of(top));
    for (const top of tops) this.members.add(top);
    for (const member of this.members) {
      const partner = afterOf.get(member) ?? beforeOf.get(member);
      if (partner) this.members.add(partner);
      for (const child of member.children) this.members.add(child);
    }
  }

  private withId(id: string, number: number | undefined): RbxInstance {
    const instance = number === 0 ? this.sides.after.top : this.sides.live.instances.get(number as number);
    if (instance) return instance;
    throw new Failure("not_found", `Checkpoints do not hold ${id}.`, "Is it Archivable?");
  }

  has(instance: RbxInstance): boolean {
    return !this.earlierPaths || this.members.has(instance);
  }

  /** Its changes. Where it starts inside an added or removed tree, that part is a change of its own. */
  changes(): Change[] {
    const { changes, pairs, before, after } = this.sides;
    const within = changes.filter((change) => this.has((change.after ?? change.before) as RbxInstance));
    for (const member of this.members) {
      const [tree, paired] = isIn(before, member) ? [before, pairs.afterOf] : [after, pairs.beforeOf];
      const parent = tree.parents.get(member);
      if (!parent || paired.has(member) || paired.has(parent) || this.has(parent)) continue;
      const size = sizeOf(member, paired);
      within.push(tree === before ? { kind: "removed", before: member, size } : { kind: "added", after: member, size });
    }
    return within;
  }
}

const isIn = (tree: Tree, instance: RbxInstance): boolean => instance === tree.top || tree.parents.has(instance);

/** What a path means, which can be in either tree. `was:` and `now:` choose one. */
export function locate({ before, after, pairs }: Sides, typed: string): RbxInstance[] {
  const path = typed.replace(/^(was|now):/, "");
  const earlier = typed.startsWith(NOW) ? [] : findAtPath(before, path);
  const later = typed.startsWith(WAS) ? [] : findAtPath(after, path);
  if (earlier.length + later.length === 0) {
    const message = `${shown(typed)} is neither in the place nor in what it is compared with.`;
    throw new Failure("not_found", message, "Use a path that diff_place shows.");
  }
  if (earlier.length > 1 || later.length > 1) {
    const message = `${shown(typed)} fits ${Math.max(earlier.length, later.length)} instances.`;
    throw new Failure("ambiguous", message, "Number it as diff_place does, as in Workspace.Part[2].");
  }
  const [[was], [is]] = [earlier, later];
  if (!was || !is || pairs.afterOf.get(was) === is) return [was ?? is];
  if (!pairs.afterOf.has(was) && !pairs.beforeOf.has(is)) return [was, is];
  const message = `${shown(typed)} was one instance at the checkpoint, and is another now.`;
  throw new Failure("ambiguous", message, `Write ${WAS}${path} or ${NOW}${path}.`);
}
