import type { FactChange } from "../../../compare/comparison.ts";
import { isSource } from "../../../compare/describe.ts";
import { ATTRIBUTE, mainName, TAG } from "../../../compare/facts.ts";
import type { Change } from "../../../compare/index.ts";
import { targetOf } from "../../../compare/values.ts";
import type { Restoration } from "../../../contract/checkpoints.ts";
import { Failure } from "../../../contract/errors.ts";
import { MATERIAL_COLOR, SHELL_VOXELS } from "../../../contract/wire.ts";
import type { RbxInstance } from "../../../rbxm/index.ts";
import { findClass, findProperty } from "../../../reflection/api.ts";
import { Parcel } from "./parcel.ts";
import type { Scope } from "./scope.ts";
import type { Sides } from "./sides.ts";

type Kept = Change & { kind: "changed" };
type Slot = Restoration["edits"][number]["slots"][number];

/** Hidden properties, and the ones through which a plugin sets them. */
const SET_THROUGH: Record<string, string | undefined> = {
  WorldPivotData: "WorldPivot",
  Health_XML: "Health",
};

function isSettable(className: string, name: string): boolean {
  const property = findProperty(className, name);
  return !!property && property.read !== "none" && property.write !== "none" && !property.notScriptable;
}

function slotFor(className: string, fact: FactChange): Slot | undefined {
  const { name, before } = fact;
  if (name[0] === TAG) return { kind: "tag", name: name.slice(1) };
  if (name[0] === ATTRIBUTE) return name.startsWith("@RBX") ? undefined : { kind: "attribute", name: name.slice(1) };
  if (isSource(fact)) return { kind: "source", name };
  if (className === "Terrain" && (name === SHELL_VOXELS || name.startsWith(MATERIAL_COLOR)))
    return { kind: "property", name };
  // A pivot that was never set cannot be unset, and content that is an object cannot be copied.
  if ((before?.type === "OptionalCFrame" && !before.value) || (before?.type === "Content" && targetOf(before)))
    return undefined;
  const through = SET_THROUGH[name] ?? name;
  return isSettable(className, through) ? { kind: "property", name: through } : undefined;
}

const isLink = ({ before, after }: FactChange): boolean => (before ?? after)?.type === "Ref";
const isCreatable = ({ className }: RbxInstance): boolean =>
  !findClass(className)?.notCreatable && !findClass(className)?.service;

/** Works out the fewest edits that make what a scope covers as it was. Instances are the checkpoint's unless named live. */
export class Planner {
  /** What no plugin can take back. */
  readonly stuck: Change[] = [];
  /** The live instances that it changes, and the checkpoint's that it brings back. */
  readonly touched: RbxInstance[] = [];
  private readonly parcel = new Parcel();
  private readonly kept = new Map<RbxInstance, Kept>();
  private readonly revived = new Set<RbxInstance>();
  /** Still there, but different in a property that plugins cannot set, such as a mesh. */
  private readonly replaced = new Set<RbxInstance>();
  private readonly steps: Omit<Restoration, "load" | "base64"> = {
    services: [],
    moves: [],
    removals: [],
    edits: [],
    links: [],
  };
  private readonly links = new Map<string, Restoration["links"][number]>();

  constructor(
    private readonly sides: Sides,
    private readonly scope: Scope,
  ) {}

  /** Undefined where there is nothing to do. */
  plan(): Restoration | undefined {
    const { steps } = this;
    this.choose();
    for (const instance of this.sides.before.all) this.place(instance);
    this.remove();
    this.mendOthersLinks();
    for (const change of this.kept.values()) if (!this.replaced.has(change.before)) this.edit(change);
    for (const [holder, name, target] of this.parcel.connect()) {
      if (isSettable(holder.className, name)) this.link(this.addressOf(holder) as number, name, target);
    }
    steps.links = [...this.links.values()];
    if (steps.moves.length + steps.removals.length + steps.edits.length + steps.links.length === 0) return undefined;
    return { load: this.sides.live.capture.load, base64: this.parcel.toBase64(), ...steps };
  }

  private choose(): void {
    const { before, pairs, changes } = this.sides;
    const revive = (instance: RbxInstance): void => {
      for (
        let each = instance;
        !pairs.afterOf.has(each) && !this.revived.has(each);
        each = before.parents.get(each) as RbxInstance
      ) {
        this.revived.add(each);
      }
    };
    for (const instance of before.all) if (this.scope.has(instance)) revive(instance);
    for (const change of changes) {
      if (change.kind !== "changed" || !this.scope.has(change.after)) continue;
      const { before: earlier, after, facts, isMoved } = change;
      this.kept.set(earlier, change);
      this.touched.push(earlier, after);
      if (isMoved) revive(before.parents.get(earlier) as RbxInstance);
      const canReplace = isCreatable(earlier) && !before.isFixed(earlier);
      if (canReplace && facts.some((fact) => !slotFor(earlier.className, fact))) this.replaced.add(earlier);
    }
  }

  private liveNumber(live: RbxInstance): number {
    const { after, live: captured } = this.sides;
    if (live === after.top) return 0;
    let number = captured.numbers.get(live);
    if (number === undefined && after.standIns.has(live) && findClass(live.className)?.service) {
      number = this.parcel.newNumber();
      captured.numbers.set(live, number);
      this.steps.services.push({ number, className: live.className });
    }
    if (number !== undefined) return number;
    const path = this.sides.describer.later.of(live);
    throw new Failure("conflict", `${path} changed while the place was read. Nothing was changed.`, "Try again.");
  }

  /** Where the instance will be once the restore is done. Undefined if it stays removed. */
  private addressOf(instance: RbxInstance): number | undefined {
    if (this.parcel.holds(instance)) return this.parcel.numberOf(instance);
    const live = this.sides.pairs.afterOf.get(instance);
    return live && this.liveNumber(live);
  }

  /** Called parents first, so that nothing is moved into its own descendant. */
  private place(instance: RbxInstance): void {
    const change = this.kept.get(instance);
    const isRevived = this.revived.has(instance);
    if (!isRevived && !change?.isMoved && !this.replaced.has(instance)) return;
    const above = this.sides.before.parents.get(instance) as RbxInstance;
    if (isRevived && this.parcel.holds(above)) {
      this.parcel.add(instance, above);
      return;
    }
    const parent = this.addressOf(above);
    if (parent === undefined || (isRevived && !isCreatable(instance))) {
      if (parent !== undefined) this.stuck.push({ kind: "removed", before: instance, size: 1 });
      return;
    }
    if (change && !this.replaced.has(instance)) {
      this.steps.moves.push({ instance: this.liveNumber(change.after), parent });
      return;
    }
    this.parcel.add(instance);
    this.touched.push(instance);
    const replaces = change && this.liveNumber(change.after);
    this.steps.moves.push({ instance: this.parcel.numberOf(instance), parent, replaces });
  }

  private remove(): void {
    const { after, pairs, saved, live } = this.sides;
    const isDoomed = (each: RbxInstance): boolean => !pairs.beforeOf.has(each) && this.scope.has(each);
    for (const instance of after.all) {
      if (!isDoomed(instance) || isDoomed(after.parents.get(instance) as RbxInstance)) continue;
      this.steps.removals.push(this.liveNumber(instance));
    }
    // What has only stopped being Archivable looks removed, and would be there twice.
    if (saved?.capture.load !== live.capture.load) return;
    for (const number of live.capture.unheld) {
      const earlier = saved.instances.get(number);
      if (earlier && this.parcel.holds(earlier)) this.steps.removals.push(number);
    }
  }

  private link(holder: number, name: string, target: RbxInstance | undefined): void {
    this.links.set(`${holder} ${name}`, { holder, name, target: target && this.addressOf(target) });
  }

  /** Whatever pointed to an instance that comes back, or that is replaced, points to it again. */
  private mendOthersLinks(): void {
    const { after, pairs, changes } = this.sides;
    for (const change of changes) {
      if (change.kind !== "changed" || this.kept.has(change.before)) continue;
      for (const { name, before, after: now } of change.facts.filter(isLink)) {
        const target = targetOf(before);
        const isBack = target && !targetOf(now) && this.revived.has(target) && this.parcel.holds(target);
        if (isBack && isSettable(change.after.className, name)) this.link(this.liveNumber(change.after), name, target);
      }
    }
    for (const live of this.replaced.size > 0 ? after.all : []) {
      const earlier = pairs.beforeOf.get(live);
      if (earlier ? this.replaced.has(earlier) : this.scope.has(live)) continue;
      for (const key in live.properties) {
        const pointsTo = targetOf(live.properties[key]);
        const target = pointsTo && pairs.beforeOf.get(pointsTo);
        if (!target || !this.replaced.has(target)) continue;
        const name = mainName(live.className, key);
        if (isSettable(live.className, name)) this.link(this.liveNumber(live), name, target);
      }
    }
  }

  private edit(change: Kept): void {
    const { before, after, facts } = change;
    const standIn = this.sides.saved?.standIns.get(before);
    const hasDonor = standIn !== undefined || isCreatable(before);
    const slots: Slot[] = before.name !== after.name && hasDonor ? [{ kind: "property", name: "Name" }] : [];
    const stuck: FactChange[] = [];
    for (const fact of facts) {
      const slot = slotFor(before.className, fact);
      if (slot && isLink(fact)) this.link(this.liveNumber(after), fact.name, targetOf(fact.before));
      else if (slot && hasDonor) slots.push(slot);
      else stuck.push(fact);
    }
    if (stuck.length > 0) this.stuck.push({ ...change, facts: stuck });
    if (slots.length === 0) return;
    const donor = standIn ? this.parcel.addStandIn(standIn) : this.parcel.addDonor(before);
    this.steps.edits.push({ instance: this.liveNumber(after), donor, isShell: standIn !== undefined, slots });
  }
}
