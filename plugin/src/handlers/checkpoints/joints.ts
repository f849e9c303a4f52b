import { readSlot, type Slot } from "../../history/changes";
import { pace } from "../../pace";

export type Setting = Slot & { value: unknown };

/** Closer than this, a joint that is switched on moves nothing. */
const SLACK = 0.0005;

const isJoint = (instance: Instance): boolean => instance.IsA("JointInstance") || instance.IsA("WeldConstraint");

/** Setting a part's CFrame drags along all that is joined to it, so its joints are switched off meanwhile. */
export class Joints {
  /** The joints to switch off, each with the state that it should end in. */
  readonly switches = new Map<Instance, Setting>();
  /** Parts on a joint that would pull them elsewhere when switched on again, and so stays on. */
  private readonly stillJoined = new Set<Instance>();
  private readonly wanted = new Map<Instance, Map<string, Setting>>();

  constructor(settings: Setting[]) {
    const joints = new Set<Instance>();
    for (const setting of settings) {
      const { instance, kind, name } = setting;
      pace();
      if (kind !== "property") continue;
      this.wanted.set(instance, (this.wanted.get(instance) ?? new Map<string, Setting>()).set(name, setting));
      if (isJoint(instance)) joints.add(instance);
      if (!instance.IsA("BasePart") || (name !== "CFrame" && name !== "Size")) continue;
      for (const joint of instance.GetJoints()) if (isJoint(joint)) joints.add(joint);
    }
    for (const joint of joints) {
      pace();
      const [first, second] = [this.endState(joint, "Part0").value, this.endState(joint, "Part1").value];
      if (typeIs(first, "Instance") && typeIs(second, "Instance") && !this.willFit(joint, first, second)) {
        this.stillJoined.add(first).add(second);
      } else this.switches.set(joint, this.endState(joint, "Enabled"));
    }
  }

  private endState(instance: Instance, name: string): Setting {
    const slot: Slot = { instance, kind: "property", name };
    return this.wanted.get(instance)?.get(name) ?? { ...slot, value: readSlot(slot) };
  }

  private willFit(joint: Instance, first: Instance, second: Instance): boolean {
    if (!joint.IsA("JointInstance")) return true;
    const frame = (instance: Instance, name: string): CFrame => this.endState(instance, name).value as CFrame;
    const held = frame(first, "CFrame").mul(frame(joint, "C0")).mul(frame(joint, "C1").Inverse());
    return held.FuzzyEq(frame(second, "CFrame"), SLACK);
  }

  /** Whether to leave it for now: a joint's own switch, or a part that its neighbour has carried into place. */
  spares(setting: Setting): boolean {
    const { instance, kind, name, value } = setting;
    if (kind !== "property") return false;
    if (name === "Enabled") return this.switches.has(instance);
    if (name !== "CFrame" || !this.stillJoined.has(instance)) return false;
    return (readSlot(setting) as CFrame).FuzzyEq(value as CFrame, SLACK);
  }
}
