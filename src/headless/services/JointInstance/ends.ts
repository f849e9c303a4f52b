// What each kind of rigid joint holds together.
import * as store from "../../luau/model/store";

const { get, getNode } = store;

/** These turn freely, although they are JointInstances. */
export const isSurfaceHinge = ({ class: { isA } }: Node): boolean => isA.Rotate === true || isA.DynamicRotate === true;

export function isRigidJoint(node: Node): boolean {
  const { isA } = node.class;
  if (isA.JointInstance) return !isSurfaceHinge(node);
  return (isA.WeldConstraint ?? isA.RigidConstraint ?? isA.AnimationConstraint) === true;
}

/** The part that an attachment is on, and where on it. */
export function placeOf(attachment: Node | undefined): LuaTuple<[Node | undefined, CFrame]> {
  let frame = CFrame.identity;
  let holder = attachment;
  for (; holder?.class.isA.Attachment; holder = holder.parent) frame = get(holder, "CFrame").mul(frame);
  return $tuple(holder?.class.isA.BasePart ? holder : undefined, frame);
}

export function endOf(joint: Node, side: 0 | 1): Node | undefined {
  if (!joint.class.isA.Constraint) return getNode(joint, side === 0 ? "Part0" : "Part1");
  const [part] = placeOf(getNode(joint, side === 0 ? "Attachment0" : "Attachment1"));
  return part;
}

export function isEnabled(joint: Node): boolean {
  return joint.class.isA.WeldConstraint
    ? bit32.btest(get(joint, "State") as number, 1)
    : get(joint, "Enabled") === true;
}

/** Where the second part belongs on the first. A WeldConstraint has no such place, and holds them as it finds them. */
export function offsetOf(joint: Node): CFrame | undefined {
  const { isA } = joint.class;
  if (isA.WeldConstraint) return undefined;
  let frame = isA.Constraint ? placeOf(getNode(joint, "Attachment0"))[1] : get(joint, "C0");
  if (isA.Motor6D || isA.AnimationConstraint) frame = frame.mul(get(joint, "Transform"));
  if (isA.Motor) frame = frame.mul(CFrame.Angles(0, 0, get(joint, "CurrentAngle")));
  return frame.mul((isA.Constraint ? placeOf(getNode(joint, "Attachment1"))[1] : get(joint, "C1")).Inverse());
}
