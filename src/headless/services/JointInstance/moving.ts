// Moving parts that are joined to others, and parting them.

import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { assemblyOf, isHolding, jointsOf, otherEnd } from "./assemblies";

const { get, set } = store;

/** Moves what is joined to these parts, and is not among them, as they were moved. */
export function carryAlong(moved: Node[], shift: () => CFrame): void {
  const joined = moved.filter((part) => !jointsOf(part).isEmpty());
  if (joined.isEmpty()) return;
  const [done, by] = [new Set(joined), shift().Orthonormalize()];
  const roots = new Set<Node>();
  for (const part of joined) {
    const { root, parts } = assemblyOf(part);
    // Terrain never moves, and so neither does the rest of what is joined to it.
    if (roots.has(root) || root.class.isA.Terrain) continue;
    roots.add(root);
    for (const other of parts) if (!done.has(other)) set(other, "CFrame", by.mul(get(other, "CFrame")));
  }
}

export function moveWithAssembly(part: Node, frame: CFrame): void {
  if (jointsOf(part).isEmpty()) {
    set(part, "CFrame", frame);
    return;
  }
  const old = get(part, "CFrame");
  set(part, "CFrame", frame);
  carryAlong([part], () => frame.mul(old.Inverse()));
}

/** Setting Position or Orientation moves only the part, and changes its joints to suit. */
export function moveAlone(part: Node, frame: CFrame): void {
  const joints = jointsOf(part).filter((joint) => joint.class.isA.JointInstance === true && isHolding(joint));
  const back = joints.isEmpty() ? frame : frame.ToObjectSpace(get(part, "CFrame"));
  set(part, "CFrame", frame);
  for (const joint of joints) {
    const name = joint.ends?.[0] === part ? "C0" : "C1";
    set(joint, name, back.mul(get(joint, name)));
  }
}

export function breakJoints(part: Node, spares?: (other: Node) => boolean): void {
  for (const joint of [...jointsOf(part)]) if (!spares?.(otherEnd(joint, part))) tree.move(joint, undefined);
}

/** A joint between two anchored parts is not active. */
export function isActive(joint: Node): boolean {
  const part = store.getNode(joint, "Part0");
  if (!part || !jointsOf(part).includes(joint) || !isHolding(joint)) return false;
  return assemblyOf(part) === assemblyOf(otherEnd(joint, part));
}
