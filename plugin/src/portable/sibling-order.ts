/** This file also runs as a script of the game, which may not call IsEdit. */
const isEdit = !game.GetService("RunService").IsRunning();

/** By parent: every child that has been counted there, in the order of first counting. Some may have left. */
const counted = new Map<Instance, Instance[]>();

/** Some children of `game` are closed to plugins, down to their names. */
export function childrenOf(parent: Instance): Instance[] {
  const children = parent.GetChildren();
  return parent === game ? children.filter((child) => pcall(() => child.Name)[0]) : children;
}

/**
 * The children in the order in which paths count them. A child that undo brings back goes last in Studio, and moving
 * its siblings to mend that would disturb them. So it keeps its old turn here, and `Part[3]` keeps its meaning.
 */
export function childrenInPathOrder(parent: Instance): Instance[] {
  const children = childrenOf(parent);
  if (!isEdit) return children;
  const earlier = counted.get(parent);
  if (!earlier || earlier.every((child, index) => children[index] === child)) {
    if (children.size() > 1) counted.set(parent, children);
    return children;
  }
  const [present, known] = [new Set(children), new Set(earlier)];
  const all = [...earlier, ...children.filter((child) => !known.has(child))];
  counted.set(parent, all);
  return all.filter((child) => present.has(child));
}

export function hasBeenChildOf(parent: Instance, child: Instance): boolean {
  return counted.get(parent)?.includes(child) ?? false;
}

export function forgetSiblings(isGone: (instance: Instance) => boolean): void {
  for (const [parent, children] of table.clone(counted)) {
    const left = isGone(parent) ? undefined : children.filter((child) => !isGone(child));
    // The test may yield, and a newer list is not ours to replace.
    if (counted.get(parent) !== children) continue;
    if (left) counted.set(parent, left);
    else counted.delete(parent);
  }
}
