import { pace } from "../pace";
import { childrenOf } from "../portable/sibling-order";

/** The instances with this full name. Its parts are joined with dots and not quoted, so each way to split it is tried. */
export function instancesNamed(fullName: string, parent: Instance = game, found: Instance[] = []): Instance[] {
  for (const child of childrenOf(parent)) {
    const name = child.Name;
    pace();
    if (name === fullName) found.push(child);
    else if (fullName.sub(1, name.size() + 1) === `${name}.`)
      instancesNamed(fullName.sub(name.size() + 2), child, found);
  }
  return found;
}
