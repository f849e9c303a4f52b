import { allInstances, createInstance, type RbxInstance } from "../rbxm/index.ts";
import { markAsNew } from "../rbxm/new-instances.ts";
import { findClass } from "../reflection/api.ts";
import { ATTRIBUTE, factsOf, TAG } from "./facts.ts";
import { hashText, hashValue, mix, targetOf } from "./values.ts";

export interface TreeOptions {
  /** What an instance keeps through renames and moves. The default is its `UniqueId`. */
  identityOf?(instance: RbxInstance): string | number | undefined;
  /** Instances that are always there, of which only the listed properties are known. `Attributes` covers tags too. */
  partlyKnown?: Map<RbxInstance, Set<string>>;
}

const NO_ID = "0".repeat(32);

/** Only the binary form marks services, and both forms must compare alike. */
const isService = ({ className, isService: marked }: RbxInstance): boolean =>
  findClass(className)?.service === true || (marked === true && !findClass(className));

function uniqueId({ properties: { UniqueId: id } }: RbxInstance): string | undefined {
  return id?.type === "UniqueId" && id.value !== NO_ID ? id.value : undefined;
}

/** One side of a comparison. The instances given are never changed. */
export class Tree {
  /** Stands for `game`, or for the file. */
  readonly top: RbxInstance;
  /** Parents first, without `top`. */
  readonly all: RbxInstance[];
  readonly parents = new Map<RbxInstance, RbxInstance>();
  readonly standIns = new Set<RbxInstance>();
  readonly identityOf: NonNullable<TreeOptions["identityOf"]>;
  readonly partlyKnown: Map<RbxInstance, Set<string>>;
  /** Whether every instance has an identity, so that moves and renames need no guessing. */
  readonly isTracked: boolean;
  /** Whether it was read from an open place, where a plugin does not see all. */
  readonly isLive: boolean;
  private readonly byName = new Map<RbxInstance, Map<string, RbxInstance[]>>();
  private readonly ownHashes = new Map<RbxInstance, number>();
  private readonly contentHashes = new Map<RbxInstance, number>();

  constructor(roots: readonly RbxInstance[], { identityOf = uniqueId, partlyKnown }: TreeOptions = {}) {
    this.top = createInstance("DataModel", "game", undefined, [...roots]);
    this.all = allInstances(roots);
    this.identityOf = identityOf;
    this.isTracked = identityOf !== uniqueId;
    this.isLive = partlyKnown !== undefined;
    this.partlyKnown = new Map(partlyKnown);
    for (const root of roots) this.parents.set(root, this.top);
    for (const parent of this.all) for (const child of parent.children) this.parents.set(child, parent);
    // Where the person last looked is no edit.
    const view = targetOf(roots.find(({ className }) => className === "Workspace")?.properties.CurrentCamera);
    if (view) this.partlyKnown.set(view, new Set());
  }

  get isPlace(): boolean {
    return this.isLive || this.top.children.some(isService);
  }

  childrenNamed(parent: RbxInstance, name: string): RbxInstance[] {
    return (
      this.byName.getOrInsertComputed(parent, () => Map.groupBy(parent.children, (each) => each.name)).get(name) ?? []
    );
  }

  /** Whether Studio makes it by itself, so that its absence is no change. */
  isFixed(instance: RbxInstance): boolean {
    return this.partlyKnown.has(instance) || (this.parents.get(instance) === this.top && isService(instance));
  }

  /** Adds an empty counterpart for a fixed instance that only the other side has. */
  standIn({ className, name }: RbxInstance, parent: RbxInstance): RbxInstance {
    const made = markAsNew(createInstance(className, name));
    this.parents.set(made, parent);
    this.standIns.add(made);
    if (this.isLive) this.partlyKnown.set(made, new Set());
    return made;
  }

  knows(instance: RbxInstance, fact: string): boolean {
    const known = this.partlyKnown.get(instance);
    if (!known) return true;
    // Plugins cannot copy Roblox's own attributes.
    if (fact.startsWith(`${ATTRIBUTE}RBX`)) return false;
    return known.has(fact[0] === ATTRIBUTE || fact[0] === TAG ? "Attributes" : fact);
  }

  /** Of its class and facts. */
  ownHash(instance: RbxInstance): number {
    let hash = this.ownHashes.get(instance);
    if (hash === undefined) {
      hash = hashText(instance.className);
      for (const [name, value] of factsOf(instance)) hash = (hash + mix(hashText(name), hashValue(value))) | 0;
      this.ownHashes.set(instance, hash);
    }
    return hash;
  }

  /** Of all but its own name, with its children in any order. */
  contentHash(instance: RbxInstance): number {
    const hashes = this.contentHashes;
    const pending = hashes.has(instance) ? [] : [instance];
    for (const each of pending) for (const child of each.children) if (!hashes.has(child)) pending.push(child);
    for (const each of pending.reverse()) hashes.set(each, mix(this.ownHash(each), this.childrenHash(each)));
    return hashes.get(instance) as number;
  }

  childrenHash({ children }: RbxInstance): number {
    let hash = 0;
    for (const child of children) hash = (hash + mix(hashText(child.name), this.contentHash(child))) | 0;
    return hash;
  }
}
