import type { Call } from "../call";
import { pathOf } from "../place/ids";
import { fail } from "../portable/failure";
import type { SyncedNode } from "../portable/wire.generated";
import { backingOf, Changes, type Slot } from "./changes";

const HINT = "Make the change on disk instead, or set overrideRojo for a temporary one.";

function refuse(reason: string): never {
  return fail("conflict", `Rojo would undo this edit at its next sync: ${reason}.`, HINT);
}

/** Refuses each change that Rojo's next sync would undo. */
class UnsyncedChanges extends Changes {
  private readonly named = new Map<SyncedNode, Map<string, SyncedNode>>();

  constructor(private readonly trees: SyncedNode[]) {
    super();
  }

  set(slot: Slot, value: unknown): void {
    const { instance, kind, name } = slot;
    const property = kind === "attribute" ? "Attributes" : kind === "tag" ? "Tags" : name;
    const isPlacing = kind === "property" && (name === "Parent" || name === "Name");
    for (const tree of this.trees) {
      const node = this.nodeOf(instance, tree);
      const sets = node?.sets?.some((each) => backingOf(each) === backingOf(property));
      if (node && (isPlacing || sets || node.isWhole || (node.isScript && property === "Source"))) {
        refuse(`${pathOf(instance)} comes from ${node.from}`);
      }
      if (!isPlacing || !typeIs(value, "Instance")) continue;
      const holder = this.nodeOf(value, tree);
      if (holder && holder !== tree && !holder.isOpen) refuse(`what is in ${pathOf(value)} comes from ${holder.from}`);
    }
    super.set(slot, value);
  }

  /** Inside a model file, it is that file's node. */
  private nodeOf(instance: Instance, tree: SyncedNode): SyncedNode | undefined {
    if (instance === game) return tree;
    const parent = instance.Parent && this.nodeOf(instance.Parent, tree);
    if (!parent) return undefined;
    let children = this.named.get(parent);
    if (!children) {
      children = new Map((parent.children ?? []).map((child) => [child.name, child]));
      this.named.set(parent, children);
    }
    return children.get(instance.Name) ?? (parent.isWhole && !parent.isOpen ? parent : undefined);
  }
}

export function changesFor({ wire }: Call): Changes {
  return wire.synced ? new UnsyncedChanges(wire.synced) : new Changes();
}
