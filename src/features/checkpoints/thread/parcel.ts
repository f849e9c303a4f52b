import { mainName } from "../../../compare/facts.ts";
import { targetOf } from "../../../compare/values.ts";
import { NUMBER_TAG } from "../../../contract/wire.ts";
import {
  createInstance,
  createModelFile,
  decodeTags,
  encodeTags,
  type RbxInstance,
  type RbxString,
  writeBinary,
} from "../../../rbxm/index.ts";

function copyOf({ className, name, properties }: RbxInstance): RbxInstance {
  const copy = createInstance(className, name, properties);
  // Values of a type that we do not know can be written only for a whole class at once.
  for (const key in properties) if (properties[key].type === "UnknownBinary") delete copy.properties[key];
  return copy;
}

/** The model that a restore sends to the plugin: instances to put back, and donors to copy values from. */
export class Parcel {
  private readonly roots: RbxInstance[] = [];
  private readonly copies = new Map<RbxInstance, { copy: RbxInstance; root: RbxInstance; number?: number }>();
  private last = 0;

  newNumber(): number {
    return --this.last;
  }

  holds(instance: RbxInstance): boolean {
    return this.copies.has(instance);
  }

  /** Adds it without its children, as a root or under the copy of `parent`. */
  add(instance: RbxInstance, parent?: RbxInstance): void {
    const copy = copyOf(instance);
    const above = parent && this.copies.get(parent);
    (above?.copy.children ?? this.roots).push(copy);
    this.copies.set(instance, { copy, root: above?.root ?? copy });
  }

  numberOf(instance: RbxInstance): number {
    const held = this.copies.get(instance) as { copy: RbxInstance; number?: number };
    held.number ??= this.mark(held.copy);
    return held.number;
  }

  /** Its references lead out of the model, and so are written as empty. */
  addDonor(instance: RbxInstance): number {
    const copy = copyOf(instance);
    this.roots.push(copy);
    return this.mark(copy);
  }

  addStandIn(standIn: RbxInstance): number {
    const number = this.addDonor(standIn);
    (this.roots.at(-1) as RbxInstance).children = standIn.children.map(copyOf);
    return number;
  }

  private mark({ properties }: RbxInstance): number {
    const number = this.newNumber();
    const tags = decodeTags((properties.Tags?.value as RbxString | undefined) ?? "");
    properties.Tags = { type: "String", value: encodeTags([...tags, NUMBER_TAG + number]) };
    return number;
  }

  /** Points the copies to each other. Returns the references that the plugin must set once all is in place. */
  connect(): [holder: RbxInstance, name: string, target: RbxInstance][] {
    const outward: [RbxInstance, string, RbxInstance][] = [];
    for (const [holder, { copy, root }] of this.copies) {
      for (const key in copy.properties) {
        const target = copy.properties[key].type === "Ref" ? targetOf(copy.properties[key]) : undefined;
        if (!target) continue;
        const held = this.copies.get(target);
        copy.properties[key] = { type: "Ref", value: held?.copy ?? null };
        if (held?.root !== root) outward.push([holder, mainName(holder.className, key), target]);
      }
    }
    return outward;
  }

  toBase64(): string {
    return writeBinary(createModelFile(this.roots)).toBase64();
  }
}
